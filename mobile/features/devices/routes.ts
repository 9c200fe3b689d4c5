import type { FeatureRoutes } from "../../navigation/route";

export const deviceRoutes: FeatureRoutes = {
  deviceList: { screen: () => import("./DeviceListScreen"), needs: "DEVICES" },
  device: { screen: () => import("./DeviceScreen"), needs: "DEVICES" },
  deviceIdentify: { screen: () => import("./IdentifyScreen"), needs: "DEVICES" },
};
