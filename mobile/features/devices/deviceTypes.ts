import Car from "lucide-react-native/icons/car";
import Cctv from "lucide-react-native/icons/cctv";
import Gamepad2 from "lucide-react-native/icons/gamepad-2";
import HardDrive from "lucide-react-native/icons/hard-drive";
import Laptop from "lucide-react-native/icons/laptop";
import Lightbulb from "lucide-react-native/icons/lightbulb";
import Monitor from "lucide-react-native/icons/monitor";
import MonitorSmartphone from "lucide-react-native/icons/monitor-smartphone";
import Plug from "lucide-react-native/icons/plug";
import Printer from "lucide-react-native/icons/printer";
import Router from "lucide-react-native/icons/router";
import Smartphone from "lucide-react-native/icons/smartphone";
import Speaker from "lucide-react-native/icons/speaker";
import Tablet from "lucide-react-native/icons/tablet";
import Thermometer from "lucide-react-native/icons/thermometer";
import Tv from "lucide-react-native/icons/tv";
import WashingMachine from "lucide-react-native/icons/washing-machine";
import Watch from "lucide-react-native/icons/watch";
import { defineStrings } from "../../i18n";
import type { Icon } from "../../ui";

const icons = {
  phone: Smartphone,
  tablet: Tablet,
  laptop: Laptop,
  computer: Monitor,
  tv: Tv,
  console: Gamepad2,
  speaker: Speaker,
  watch: Watch,
  printer: Printer,
  camera: Cctv,
  thermostat: Thermometer,
  light: Lightbulb,
  "smart-home": Plug,
  appliance: WashingMachine,
  storage: HardDrive,
  network: Router,
  car: Car,
  other: MonitorSmartphone,
};

const t = defineStrings("deviceTypes", {
  phone: "Phone",
  tablet: "Tablet",
  laptop: "Laptop",
  computer: "Computer",
  tv: "TV",
  console: "Console",
  speaker: "Speaker",
  watch: "Watch",
  printer: "Printer",
  camera: "Camera",
  thermostat: "Thermostat",
  light: "Light",
  "smart-home": "Smart home",
  appliance: "Appliance",
  storage: "Storage",
  network: "Network",
  car: "Car",
  other: "Other",
});

// A newer server may know types that this app does not.
const isKnown = (type: string): type is keyof typeof icons => Object.hasOwn(icons, type);

export function iconOf({ type }: { type: string }): Icon {
  return icons[isKnown(type) ? type : "other"];
}

export function labelOf({ type }: { type: string }): string {
  return isKnown(type) ? t(type) : type;
}
