import type { paths } from "./api/schema.gen";

type Reply = paths["/v2/account/message"]["get"]["responses"][200]["content"]["application/json"];

export type AccountMessageName = Exclude<Reply["string_name"], "">;

/** The notices that an admin can show to every owner. The server keeps only the name. */
export const accountMessages: Record<AccountMessageName, string> = {
  maintenance_planned:
    "Porchlight will be down briefly for maintenance. Your internet, pauses and bedtimes will keep working.",
  service_disruption:
    "We're fixing a problem that may delay your changes. Your router keeps following its rules meanwhile.",
  service_restored: "The problem is fixed, and everything is working again. Thank you for your patience.",
  vpn_disruption:
    "Porchlight VPN is having trouble, and we're working on it. Other VPN providers are not affected.",
  billing_disruption: "Payments and plan changes aren't working at the moment. Please try again later.",
  app_update: "A new version of the Porchlight app is ready. Update to get the latest fixes.",
};
