import { routes } from "@porchlight/shared";
import ChartColumn from "lucide-react-native/icons/chart-no-axes-column";
import House from "lucide-react-native/icons/house";
import MonitorSmartphone from "lucide-react-native/icons/monitor-smartphone";
import ShieldCheck from "lucide-react-native/icons/shield-check";
import Tv from "lucide-react-native/icons/tv-minimal-play";
import Users from "lucide-react-native/icons/users-round";
import Wifi from "lucide-react-native/icons/wifi";
import { isUnder } from "../navigation/href";
import type { Permission } from "../session";
import type { Icon } from "../ui";

export interface Section {
  name: "home" | "wifi" | "security" | "streaming" | "data" | "devices" | "profiles";
  icon: Icon;
  href: string;
  /** The paths that belong to it, when they are more than those under `href`. */
  covers?: string[];
  needs?: Permission;
}

/** The main navigation, in order. */
export const sections: Section[] = [
  { name: "home", icon: House, href: routes.home },
  {
    name: "wifi",
    icon: Wifi,
    href: routes.settingsPrimaryNetwork,
    covers: [routes.settingsPrimaryNetwork, routes.settingsGuestNetwork, routes.settingsEditNetwork],
  },
  { name: "security", icon: ShieldCheck, href: routes.security, needs: "VPN" },
  { name: "streaming", icon: Tv, href: routes.streaming, needs: "STREAMING_RELOCATION" },
  { name: "data", icon: ChartColumn, href: routes.internet, needs: "DATA" },
  {
    name: "devices",
    icon: MonitorSmartphone,
    href: routes.deviceList,
    covers: ["/device"],
    needs: "DEVICES",
  },
  { name: "profiles", icon: Users, href: routes.profileList, covers: ["/profile"], needs: "PROFILES" },
];

export function sectionAt(path: string): Section | undefined {
  return sections.find(({ href, covers = [href] }) => covers.some((covered) => isUnder(path, covered)));
}
