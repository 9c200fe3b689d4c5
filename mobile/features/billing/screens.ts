export { ManageScreen, UpgradeScreen } from "./ChangePlanScreen";
export { default as PaymentMethodScreen } from "./PaymentMethodScreen";
export { default as PurchaseScreen } from "./PurchaseScreen";
export { default as RedemptionScreen } from "./RedemptionScreen";
export { default as SubscribeScreen } from "./SubscribeScreen";
export { default as SubscriptionStep } from "./SubscriptionStep";
