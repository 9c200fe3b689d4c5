import type { FeatureRoutes } from "../../navigation/route";

export const welcomeRoutes: FeatureRoutes = {
  welcome: { screen: () => import("./WelcomeScreen"), audience: "visitor" },
  welcomeConfirmation: { screen: () => import("./ConfirmationScreen"), audience: "visitor" },
};
