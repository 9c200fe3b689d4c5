import { defineStrings } from "../../i18n";

export const t = defineStrings("devices", {
  title: "Devices",
  seeAll: "See all",
  unnamed: "Unnamed device",
  online: "Online",
  offline: "Offline",
  paused: "Paused",
  none: "No devices yet",
  noneAbout: "They appear here as soon as they join your network.",
  listFailed: "Error loading device list",

  pause: "Pause {{name}}",
  resume: "Resume {{name}}",
  pauseTitle: "Pause the internet for {{name}}?",
  pauseDescription: "Everything it is doing online stops until you resume it.",
  resumeTitle: "Re-enable the internet for {{name}}?",
  pauseDone: "Enabling Internet Pause was successful!",
  pauseFailed: "Enabling Internet Pause failed!",
  resumeDone: "Disabling Internet Pause was successful!",
  resumeFailed: "Disabling Internet Pause failed!",
});
