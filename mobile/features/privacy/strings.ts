import { defineStrings } from "../../i18n";

export const t = defineStrings("privacy", {
  title: "Your data",
  promise: "Porchlight keeps no record of the sites that your family visits.",
  ownerOnly: "Only the account's owner can do this.",

  download: "Download all my data",
  downloadAbout: "Your routers, devices, profiles and usage, in one ZIP file. No passwords or keys.",
  downloadFailed: "Error downloading your data",

  removeRouter: "Remove this router",
  removeAbout: "Deletes its devices, profiles and history from your account.",
  remove: "Remove",
  removeTitle: "Remove {{name}}?",
  removeDescription:
    "Its devices, profiles and usage history are deleted for good, and its pauses, bedtimes, filters and VPN stop. It can then be activated again, by you or by its next owner.",
  removeEndsSubscription: "Its subscription ends now, and time that is already paid for is not refunded.",
  removeConfirm: "Remove router",
  removed: "{{name}} was removed",
  removeFailed: "Error removing the router",

  deleteAccount: "Delete my account",
  deleteAbout: "Deletes everything, for good.",
  deleteSubtitle: "This deletes {{email}} and cannot be undone.",
  whatHappens: "What happens",
  routersGo_one: "Your router is removed",
  routersGo_other: "Your {{count}} routers are removed",
  routersGoAbout: "Pauses, bedtimes, filters and the VPN stop.",
  historyGoes: "Your data is deleted",
  historyGoesAbout: "Devices, profiles, settings and usage history.",
  subscriptionsEnd: "Your subscriptions are cancelled",
  subscriptionsEndAbout: "You are not charged again. Time that is already paid for is not refunded.",
  signedOut: "You are signed out everywhere",
  password: "Your password",
  deleteTitle: "Delete your account for good?",
  deleteConfirm: "Delete for good",
  deleted: "Your account was deleted",
  deleteFailed: "Error deleting your account",
});
