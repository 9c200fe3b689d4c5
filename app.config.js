const firebase = require("./mobile/firebase/files");

/** Adds push to app.json when the Firebase files are there. */
module.exports = ({ config }) => {
  if (!firebase.present) return config;
  const withDynamicFrameworks = (plugin) =>
    plugin[0] === "expo-build-properties"
      ? [plugin[0], { ...plugin[1], ios: { ...plugin[1].ios, useFrameworks: "dynamic" } }]
      : plugin;
  return {
    ...config,
    extra: { ...config.extra, firebase: true },
    ios: { ...config.ios, googleServicesFile: firebase.ios },
    android: { ...config.android, googleServicesFile: firebase.android },
    plugins: [
      ...config.plugins.map(withDynamicFrameworks),
      ["expo-notifications", { enableBackgroundRemoteNotifications: true }],
      "@react-native-firebase/app",
      "@react-native-firebase/messaging",
    ],
  };
};
