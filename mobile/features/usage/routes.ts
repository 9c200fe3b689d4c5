import type { FeatureRoutes } from "../../navigation/route";

export const usageRoutes: FeatureRoutes = {
  internet: { screen: () => import("./InternetScreen"), needs: "DATA" },
  datacap: { screen: () => import("./DataCapScreen"), needs: "DATA" },
};
