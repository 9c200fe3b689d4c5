import type { FeatureRoutes } from "../../navigation/route";

export const onboardingRoutes: FeatureRoutes = {
  getConnected: { screen: () => import("./GetConnectedScreen"), audience: "anyOwner" },
  activate: { screen: () => import("./ActivateScreen"), audience: "anyOwner" },
  routerNotFound: { screen: () => import("./RouterNotFoundScreen"), audience: "anyOwner" },
  routerFound: { screen: () => import("./RouterFoundScreen") },
  createPrimaryNetwork: { screen: () => import("./CreateNetworkScreen") },
  allSet: { screen: () => import("./AllSetScreen") },
};
