import type { FeatureRoutes } from "../../navigation/route";

export const homeRoutes: FeatureRoutes = {
  home: { screen: () => import("./HomeScreen") },
};
