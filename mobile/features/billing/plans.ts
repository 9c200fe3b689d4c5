import { formatDate, formatMoney } from "@porchlight/shared";
import type { Price, Standing, Subscription } from "./queries";
import { t } from "./strings";

type Flags = Record<string, string>;
type Terms = Pick<Subscription, "plan_amount" | "currency" | "plan_interval">;

export const flagged = (flags: Flags, name: string): boolean => flags[name]?.toLowerCase() === "true";

export const includesCode = (product: Price["product"]): boolean => flagged(product.metadata, "VPN_CODE");

/** As the server decides it: every permission of the present plan, and more. */
export function isUpgrade({ product_permissions: held }: Subscription, { product }: Price): boolean {
  const differing = Object.keys(held).filter(
    (name) => flagged(held, name) !== flagged(product.metadata, name),
  );
  return differing.length > 0 && differing.every((name) => flagged(product.metadata, name));
}

export const canPurchase = ({ subscriptions }: Standing): boolean =>
  subscriptions.some((held) => held.default_payment_method && !held.lapsed);

/** "$4.99 a month". */
export function termsLabel({ plan_amount, currency, plan_interval }: Terms): string {
  const amount = formatMoney(plan_amount, currency);
  if (!plan_interval) return amount;
  return t(plan_interval === "year" ? "perYear" : "perMonth", { amount });
}

export const priceLabel = ({ unit_amount, currency, recurring }: Price): string =>
  termsLabel({ plan_amount: unit_amount, currency, plan_interval: recurring?.interval ?? "" });

/** What happens to a subscription next, and when. */
export function outlook(held: Subscription): string {
  const date = formatDate(held.current_period_end);
  if (held.lapsed) return t("outlookLapsed");
  if (held.grace_ends) return t("outlookOverdue", { date: formatDate(held.grace_ends) });
  if (held.cancel_at_period_end) return t("outlookCancels", { date: formatDate(held.cancel_at) });
  const next = held.scheduled_plan;
  if (next) return t("outlookChanges", { plan: next.product_name, price: termsLabel(next), date });
  if (!held.default_payment_method) return t("outlookNoCard", { date });
  const free = held.status === "trialing" || held.free_year;
  return t(free ? "outlookFirstPayment" : "outlookRenews", { date, price: termsLabel(held) });
}

/** Why its plan cannot be changed now, if it cannot. */
export function changeLock(held: Subscription): string | undefined {
  if (held.grace_ends) return t("lockOverdue");
  if (held.cancel_at_period_end) return t("lockCancelling");
  return held.locked_until ? t("lockTrial", { date: formatDate(held.locked_until) }) : undefined;
}
