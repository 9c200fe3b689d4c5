import { pathTo, routes } from "@porchlight/shared";
import type { Link } from "../../navigation/go";

const device = (tab: string) => (deviceId: string) => pathTo("device", { deviceId, tab });
const profile = (tab: string) => (profileId: string) => pathTo("profileDetails", { profileId, tab });

/** A function stands for a screen about one device, profile or service. */
const screens = new Map<string, string | ((id: string) => string)>(
  Object.entries({
    ACCOUNTSETTINGS: routes.settings,
    ADAPTERSETTINGS: routes.security,
    CREATENETWORK: routes.createPrimaryNetwork,
    DATACAP: routes.datacap,
    DEVICEDETAIL: (deviceId: string) => pathTo("device", { deviceId }),
    DEVICELIST: routes.deviceList,
    DEVICENERDSTUFF: device("nerd"),
    DEVICESETTINGS: device("settings"),
    DEVICEUPDATE: (deviceId: string) => pathTo("deviceIdentify", { deviceId }),
    DEVICEUSAGE: device("usage"),
    EDITACCOUNT: routes.settingsEmail,
    GETCONNECTED: routes.getConnected,
    HELP: routes.help,
    HOME: routes.home,
    IMPERSONATE: "/settings/impersonate",
    INTERNET: routes.internet,
    PROFILECREATE: routes.profileCreate,
    PROFILEDETAILS: (profileId: string) => pathTo("profileDetails", { profileId }),
    PROFILEDEVICEMANAGER: (profileId: string) => pathTo("profileManage", { profileId }),
    PROFILEDEVICES: profile("devices"),
    PROFILESCHOOLNIGHTS: (profileId: string) => pathTo("profileSchoolNights", { profileId }),
    PROFILESETTINGS: profile("settings"),
    PROFILEUPDATE: (profileId: string) => pathTo("profileEdit", { profileId }),
    PROFILEUSAGE: profile("usage"),
    PROFILEWEEKENDS: (profileId: string) => pathTo("profileWeekends", { profileId }),
    RENAMEROUTER: routes.settingsRename,
    ROUTERS: "/routers",
    STREAMING: routes.streaming,
    STREAMINGSERVICE: (service: string) => pathTo("streamingService", { service }),
    SUBSCRIPTION: "/settings/subscription",
    TIMEZONE: routes.settingsTimezone,
  }),
);

/** Where a push leads. A code from a newer server, or one that lacks its id, leads Home. */
export function linkOf(data: Record<string, unknown> = {}): Link {
  const text = (value: unknown): string => (typeof value === "string" ? value.trim() : "");
  const screen = screens.get(text(data.location).toUpperCase());
  const id = text(data.id) || text(data.service);
  const href = typeof screen === "function" ? id && screen(id) : screen;
  return { href: href || routes.home, routerId: text(data.adapter) || undefined };
}
