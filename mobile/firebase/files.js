const { existsSync } = require("node:fs");
const path = require("node:path");

function ifPresent(name) {
  return existsSync(path.join(__dirname, name)) ? `./mobile/firebase/${name}` : undefined;
}

// An operator puts their Firebase project's files beside this one. Without them the app is built with
// no Firebase code in it.
const ios = ifPresent("GoogleService-Info.plist");
const android = ifPresent("google-services.json");

module.exports = { ios, android, present: Boolean(ios || android) };
