import { accountRoutes } from "../features/account/routes";
import { billingRoutes } from "../features/billing/routes";
import { deviceRoutes } from "../features/devices/routes";
import { helpRoutes } from "../features/help/routes";
import { homeRoutes } from "../features/home/routes";
import { onboardingRoutes } from "../features/onboarding/routes";
import { privacyRoutes } from "../features/privacy/routes";
import { profileRoutes } from "../features/profiles/routes";
import { pushRoutes } from "../features/push/routes";
import { securityRoutes } from "../features/security/routes";
import { settingsRoutes } from "../features/settings/routes";
import { streamingRoutes } from "../features/streaming/routes";
import { usageRoutes } from "../features/usage/routes";
import { welcomeRoutes } from "../features/welcome/routes";
import { wifiRoutes } from "../features/wifi/routes";
import type { FeatureRoutes } from "./route";

/** Every screen of the app. URLs, deep links and pushes all pass through it. */
export const routeTable: FeatureRoutes = {
  ...accountRoutes,
  ...billingRoutes,
  ...deviceRoutes,
  ...helpRoutes,
  ...homeRoutes,
  ...onboardingRoutes,
  ...profileRoutes,
  ...securityRoutes,
  ...privacyRoutes,
  ...pushRoutes,
  ...settingsRoutes,
  ...streamingRoutes,
  ...usageRoutes,
  ...welcomeRoutes,
  ...wifiRoutes,
};
