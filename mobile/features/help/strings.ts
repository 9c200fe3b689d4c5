import { defineStrings } from "../../i18n";

export const t = defineStrings("help", {
  title: "Help",
  search: "Search help",
  nothing: "No article matches",
  nothingAbout: "Try another word, such as pause, bedtime or offline.",
  support: "Contact support",
  supportAbout: "Opens in your browser",

  codeTitle: "Where is my activation code?",
  code: `Join the router's network, by Wi-Fi or by cable, and open its set-up page in a browser: the router's address followed by :8321, which is often http://192.168.1.1:8321. The page shows a 5-digit code.
A code works once, for 30 minutes. Open the page again, or restart the router, to get a live one.
If the page says that the router is already activated, it belongs to an account. Its owner must remove it there first.`,

  offlineTitle: "My router is offline",
  offline: `Check that the router has power, and that its cable reaches the modem.
If both are fine, unplug the modem and the router for 5 seconds. Plug the modem in first, and give them two minutes.
Pauses, bedtimes and filters are kept on the router, so they carry on while it is out of contact. You can change them again as soon as it is back.`,

  pauseTitle: "Pause the internet",
  pause: `Tap the pause button beside a device or a profile, and confirm. Videos, games and calls that are already running stop too.
"Done!" appears only once the router has really done it. A timed pause ends by itself.
A phone can still use mobile data, which never passes through your router.`,

  bedtimeTitle: "Set a bedtime",
  bedtime: `Create a profile for your child, add their devices, and switch Bedtime on. School nights and weekends each have their own time.
The internet is off from then until 6:00 AM, by the router's clock. If the time looks wrong, check the time zone in Settings.
To allow a little longer tonight, tap +30. Tomorrow is back to normal.`,

  unknownDeviceTitle: "I don't recognise a device",
  unknownDevice: `Pause it and see who asks. Once you know what it is, open it and give it a name.
Many phones make up a private address for each network, and some change it from time to time. The router then sees a new device, without the old one's profile. In the phone's Wi-Fi settings, set the private address to fixed, or switch it off, for your home network.
If it really is a stranger, change your Wi-Fi password.`,

  siteBlockedTitle: "A website or app won't load",
  siteBlocked: `First check that neither the device nor its profile is paused or past its bedtime.
A few sites stop working when their ads are blocked. Switch ad blocking off for that one device, in its settings.
Banks and streaming services sometimes refuse a VPN. You can switch that off for one device too.`,

  wifiTitle: "Change the Wi-Fi name, password or channel",
  wifi: `Open Wi-Fi and choose a network. Saving disconnects every device on it, so rejoin with the new name and password.
If the Wi-Fi is slow, use 5 GHz near the router and 2.4 GHz further away. Leave the channel on Automatic unless a neighbour's network gets in the way.
If the router cannot apply a change, it keeps the old settings and tells you why.`,

  guestsTitle: "Share Wi-Fi with guests",
  guests: `Open Wi-Fi, then Guest Wi-Fi, and choose a name and a password. Visitors scan the QR code with their camera to join.
Their devices go into the Guests profile, so you can pause or filter them together.`,

  vpnTitle: "Use a VPN",
  vpn: `Open Security and choose a provider. For your own VPN account, download a WireGuard or OpenVPN file from your provider and upload it.
With the kill switch on, devices that use the VPN have no internet while it is down, so nothing leaks.`,

  dataCapTitle: "Keep an eye on a data cap",
  dataCap: `Open Data, then set your monthly cap and the day on which it starts again.
You are warned at 80% and at 100%. Porchlight never cuts the internet because of the cap.`,

  replaceTitle: "Add or replace a router",
  replace: `Tap the router's name at the top of the screen, then New router.
When you enter the activation code, choose whether it is an additional router or a replacement. A replacement takes over the old one's profiles, settings and subscription.`,

  privacyTitle: "What does Porchlight know about us?",
  privacy: `The names of the sites that you visit never leave your router. Filtering happens there.
The server keeps your settings, the list of your devices, how much data each used, and how many ads and threats were blocked.
The app has no trackers. Under Account you can download your data, or delete it all.`,
});
