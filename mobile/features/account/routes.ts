import type { FeatureRoutes } from "../../navigation/route";

export const accountRoutes: FeatureRoutes = {
  account: { screen: () => import("./AccountScreen") },
  accountWithoutRouter: { screen: () => import("./AccountScreen"), audience: "anyOwner" },
  accountPassword: { screen: () => import("./PasswordScreen") },
  settingsEmail: { screen: () => import("./EmailScreen") },
};
