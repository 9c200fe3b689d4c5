import { formatDate, pathTo } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import type { ComponentProps, ReactElement } from "react";
import { defineStrings } from "../../i18n";
import { currentHref } from "../../navigation/go";
import { storage } from "../../platform/storage";
import { useRouters } from "../../session";
import { Banner } from "../../ui";
import { type Standing, useStanding } from "./queries";

const dismissedKey = "porchlight.dismissed-billing";
const warningDays = 30;
const lastWeek = 7;

const t = defineStrings("billingBanner", {
  overdue: "Your last payment failed. Please update your payment method by {{date}} to keep {{plan}}.",
  lapsed:
    "{{plan}} has stopped. These are off: {{stopped}}. Content filters stay on, and your settings are kept.",
  noCard_one:
    "You have a subscription that will be interrupted in under {{count}} day. Please add a payment method",
  noCard_other:
    "You have a subscription that will be interrupted in under {{count}} days. Please add a payment method",
  addCard: "Add one",
  updateCard: "Update",
  subscribe: "Subscribe",
  DEVICES: "device pauses",
  PROFILES: "bedtimes",
  VPN: "the VPN",
  STREAMING_RELOCATION: "streaming relocation",
  DATA: "data usage",
});

const features = ["DEVICES", "PROFILES", "VPN", "STREAMING_RELOCATION", "DATA"] as const;

interface Notice extends Pick<ComponentProps<typeof Banner>, "message" | "level" | "action"> {
  /** Lets it be dismissed, until this changes. */
  identity?: string;
}

/** The most pressing first. */
function notices({ subscriptions, lapses }: Standing, routerId: string | undefined): Notice[] {
  const found: Notice[] = [];
  const cardLink = (subscriptionId: string, label: string): Notice["action"] => ({
    label,
    to: pathTo("accountPaymentMethod", { subscriptionId }),
  });
  for (const held of subscriptions.filter(({ grace_ends, lapsed }) => grace_ends && !lapsed)) {
    found.push({
      level: "error",
      message: t("overdue", { date: formatDate(held.grace_ends), plan: held.product_name }),
      action: cardLink(held.subscription_id, t("updateCard")),
    });
  }
  for (const lapse of lapses.filter(({ adapter_id }) => adapter_id === routerId)) {
    const unpaid = subscriptions.find(({ adapter_id }) => adapter_id === routerId);
    const stopped = features
      .filter((name) => lapse.product_permissions[name] === "true")
      .map((name) => t(name));
    found.push({
      identity: `lapse ${lapse.stopped}`,
      level: "warning",
      message: t("lapsed", { plan: lapse.product_name, stopped: stopped.join(", ") }),
      action: unpaid
        ? cardLink(unpaid.subscription_id, t("updateCard"))
        : { label: t("subscribe"), to: pathTo("accountSubscribe", { adapterId: lapse.adapter_id }) },
    });
  }
  for (const held of subscriptions) {
    // To the hour first, so that a clock a little behind the server's does not make 30 days 31.
    const count = Math.max(
      1,
      Math.ceil(Math.round((held.current_period_end - Date.now() / 1000) / 3600) / 24),
    );
    if (held.default_payment_method || held.cancel_at_period_end || held.grace_ends || count > warningDays)
      continue;
    found.push({
      identity: `${held.subscription_id} ${Math.min(count, lastWeek + 1)}`,
      level: count > lastWeek ? "info" : "warning",
      message: t("noCard", { count }),
      action: cardLink(held.subscription_id, t("addCard")),
    });
  }
  return found;
}

/** One notice at a time, and none in the middle of onboarding or of mending it. */
export function BillingBanner(): ReactElement | null {
  const { data: standing } = useStanding();
  const { router } = useRouters();
  const busy = /^\/(onboarding|account\/(payment-method|subscribe))\//.test(currentHref.useValue());
  const dismissed = useQuery({
    queryKey: [dismissedKey],
    queryFn: async () => (await storage.read(dismissedKey))?.split(",") ?? [],
  });
  const seen = dismissed.data;
  if (!standing || !seen || busy) return null;
  const first = notices(standing, router?.id).find(({ identity }) => !identity || !seen.includes(identity));
  if (!first) return null;
  const { identity, ...notice } = first;

  const dismiss = async (): Promise<void> => {
    await storage.write(dismissedKey, [identity, ...seen].slice(0, 10).join(","));
    await dismissed.refetch();
  };
  return <Banner strip {...notice} onDismiss={identity ? dismiss : undefined} />;
}
