const firebase = require("./mobile/firebase/files");

const unlinked = { platforms: { ios: null, android: null } };

module.exports = {
  dependencies: firebase.present
    ? {}
    : { "@react-native-firebase/app": unlinked, "@react-native-firebase/messaging": unlinked },
};
