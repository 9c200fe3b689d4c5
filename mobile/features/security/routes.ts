import type { FeatureRoutes } from "../../navigation/route";

export const securityRoutes: FeatureRoutes = {
  security: { screen: () => import("./SecurityScreen"), needs: "VPN" },
  securityVpn: { screen: () => import("./VpnSetUpScreen"), needs: "VPN" },
};
