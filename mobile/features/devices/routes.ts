import type { FeatureRoutes } from "../../navigation/route";

export const deviceRoutes: FeatureRoutes = {
  deviceList: { screen: () => import("./DeviceListScreen"), needs: "DEVICES" },
};
