import type { FeatureRoutes } from "../../navigation/route";

export const privacyRoutes: FeatureRoutes = {
  accountDelete: { screen: () => import("./DeleteAccountScreen"), audience: "anyOwner" },
};
