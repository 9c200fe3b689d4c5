import type { FeatureRoutes } from "../../navigation/route";

export const pushRoutes: FeatureRoutes = {
  accountNotifications: { screen: () => import("./NotificationsScreen") },
};
