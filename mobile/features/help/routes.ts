import type { FeatureRoutes } from "../../navigation/route";

export const helpRoutes: FeatureRoutes = {
  help: { screen: () => import("./HelpScreen"), audience: "anyOwner" },
  helpArticle: { screen: () => import("./HelpScreen"), audience: "anyOwner" },
};
