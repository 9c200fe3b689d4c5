import type { FeatureRoutes } from "../../navigation/route";

// One import, so that what the screens share, Stripe's loader among it, stays out of the first load.
const screens = (): Promise<typeof import("./screens")> => import("./screens");

const screen = (name: keyof typeof import("./screens")): FeatureRoutes[keyof FeatureRoutes] => ({
  screen: async () => ({ default: (await screens())[name] }),
});

export const billingRoutes: FeatureRoutes = {
  accountSubscribe: screen("SubscribeScreen"),
  accountManage: screen("ManageScreen"),
  accountUpgrade: screen("UpgradeScreen"),
  accountPurchase: screen("PurchaseScreen"),
  accountPaymentMethod: screen("PaymentMethodScreen"),
  redemption: screen("RedemptionScreen"),
  activateSubscription: screen("SubscriptionStep"),
};
