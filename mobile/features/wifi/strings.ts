import { defineStrings } from "../../i18n";

export const t = defineStrings("wifi", {
  title: "Wi-Fi",
  subtitle: "The networks that your router offers.",
  "5Ghz": "5 GHz Wi-Fi",
  "2.4Ghz": "2.4 GHz Wi-Fi",
  guest: "Guest Wi-Fi",
  about5Ghz: "Fastest, close to the router",
  "about2.4Ghz": "Slower, but reaches further",
  aboutguest: "Internet for visitors, apart from your own devices",
  notSetUp: "Not set up",
  namedOff: "{{ssid}} (off)",
  setUp: "Choose a name and password",
  edit: "Name, password and channel",
  editGuest: "Name, password and QR code",
  needsName: "Give this network a name and a password first",
  turnOffTitle: "Turn off {{network}}?",
  turnOff: "Devices on it will be disconnected, and this one may be among them.",
  turnOffLast: "This is your last main network. You will need a cable or mobile data to turn it back on.",
  turnOffLabel: "Turn off",

  name: "Wi-Fi name",
  password: "Wi-Fi password",
  passwordHint: "8 to 63 characters. Letters and numbers are easiest to type.",
  channel: "Channel",
  automatic: "Automatic",
  automaticAbout: "The router chooses",
  channelNumber: "Channel {{number}}",
  presetLow: "Low preset",
  presetDefault: "Default preset",
  presetHigh: "High preset",
  radar: "Starts after a one-minute radar check",
  disconnects:
    "Saving restarts the Wi-Fi and disconnects this device. Rejoin with the new name and password.",
  saved: "Wi-Fi configured",
  saveFailed: "Error configuring network settings",
  guestFailed: "Error configuring guest network settings",

  scanTitle: "Scan to join",
  scan: "Guests point their phone's camera here. No typing needed.",
  qrCode: "QR code for joining {{ssid}}",

  noRadioTitle: "No Wi-Fi to set up here",
  noRadio:
    "This router has no radio for that network. If you use a separate access point, set the Wi-Fi up there.",
});
