import type { FeatureRoutes } from "../../navigation/route";

export const wifiRoutes: FeatureRoutes = {
  settingsPrimaryNetwork: { screen: () => import("./PrimaryNetworkScreen") },
  settingsEditNetwork: { screen: () => import("./EditNetworkScreen") },
  settingsGuestNetwork: { screen: () => import("./GuestNetworkScreen") },
};
