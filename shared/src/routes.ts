/** Every screen's path. `:name` marks a parameter, which `pathTo` fills in. */
export const routes = {
  login: "/login",
  passwordRecovery: "/passwordRecovery",
  passwordReset: "/passwordReset",
  unsubscribe: "/unsubscribe",
  admin: "/admin",
  adminAccounts: "/admin/manage-accounts",
  adminMacFlags: "/admin/manage-mac-flags",
  adminAudit: "/admin/audit-log",

  welcome: "/welcome",
  welcomeConfirmation: "/welcome-confirmation",

  home: "/home",
  security: "/security",
  securityVpn: "/security/vpn",
  streaming: "/streaming",
  streamingService: "/streaming/:service",
  internet: "/internet",
  datacap: "/internet/datacap",

  deviceList: "/device/list",
  device: "/device/:deviceId",
  deviceIdentify: "/device/identify/:deviceId",

  profileList: "/profile/list",
  profileCreate: "/profile/create",
  profileDetails: "/profile/:profileId/details",
  profileEdit: "/profile/:profileId/edit",
  profileManage: "/profile/:profileId/manage",
  profileSchoolNights: "/profile/:profileId/school-nights",
  profileWeekends: "/profile/:profileId/weekends",

  settings: "/settings",
  settingsTimezone: "/settings/timezone",
  settingsRename: "/settings/rename",
  settingsEmail: "/settings/edit",
  settingsEditNetwork: "/settings/edit-network",
  settingsGuestNetwork: "/settings/guest-network",
  settingsPrimaryNetwork: "/settings/primary-network",

  account: "/account",
  accountPassword: "/account/edit",
  accountNotifications: "/account/notifications",
  accountDelete: "/account/delete",
  accountSubscribe: "/account/subscribe/:adapterId",
  accountManage: "/account/manage/:adapterId",
  accountUpgrade: "/account/upgrade/:adapterId",
  accountPurchase: "/account/purchase",
  accountPaymentMethod: "/account/payment-method/:subscriptionId",
  redemption: "/redemption",

  onboarding: "/onboarding",
  getConnected: "/onboarding/get-connected",
  activate: "/onboarding/activate",
  routerFound: "/onboarding/router-found",
  routerNotFound: "/onboarding/router-not-found",
  activateSubscription: "/onboarding/activate-subscription",
  createPrimaryNetwork: "/onboarding/create-primary-network",
  allSet: "/onboarding/all-set",
  help: "/onboarding/help",
  helpArticle: "/onboarding/help/:article",
  accountWithoutRouter: "/onboarding/account",
} as const;

export type RouteName = keyof typeof routes;

type PathParams<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | PathParams<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** `pathTo("device", { deviceId, tab: "usage" })`: values that the path does not name become its query. */
export function pathTo<Name extends RouteName>(
  name: Name,
  values: Record<PathParams<(typeof routes)[Name]>, string> & Record<string, string>,
): string {
  const query = new Map<string, string>(Object.entries(values));
  const path = routes[name].replace(/:(\w+)/g, (_, param: string) => {
    const value = query.get(param) ?? "";
    query.delete(param);
    return encodeURIComponent(value);
  });
  return query.size > 0 ? `${path}?${new URLSearchParams([...query])}` : path;
}
