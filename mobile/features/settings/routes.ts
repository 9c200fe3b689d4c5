import type { FeatureRoutes } from "../../navigation/route";

export const settingsRoutes: FeatureRoutes = {
  settings: { screen: () => import("./SettingsScreen") },
  settingsRename: { screen: () => import("./RenameScreen") },
  settingsTimezone: { screen: () => import("./TimeZoneScreen") },
};
