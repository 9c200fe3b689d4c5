import { defineStrings } from "../../i18n";

export const t = defineStrings("home", {
  title: "Home",
  fine: "All is well at home",
  fineAbout: "Your router is online.",
  vpnDown: "Your VPN is down",
  vpnDownAbout: "Devices use your ordinary connection. Security has the reason.",
  vpnHolding: "Your VPN is down",
  vpnHoldingAbout: "The kill switch keeps devices offline. Security has the reason.",
  offline: "Your router is offline",
  offlineAbout: "Pauses and bedtimes that you set still hold.",
  updating: "Your router is updating",
  updatingAbout: "Leave it plugged in. It will be done in a few minutes.",
  unknown: "Out of touch",
  unknownAbout: "Your router keeps your rules while the server is out of reach.",
  online: "Online",
  paused: "Paused",
});
