import { defineStrings } from "../i18n";

export const t = defineStrings("navigation", {
  leaveTitle: "Leave without saving?",
  leaveDescription: "Your changes on this page will be lost.",
  leave: "Leave",
  closeApp: "Are you sure you would like to close the app?",
  loadFailed: "This page did not load. Your connection may have dropped, or the app has just been updated.",
  verifyFailed: "Error verifying token",
  verifyMissing: "No verify token provided",
});
