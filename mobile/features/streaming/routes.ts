import type { FeatureRoutes, Route } from "../../navigation/route";

const route: Route = { screen: () => import("./StreamingScreen"), needs: "STREAMING_RELOCATION" };

export const streamingRoutes: FeatureRoutes = { streaming: route, streamingService: route };
