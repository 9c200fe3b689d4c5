import { describeError, unwrap } from "@porchlight/shared";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useParams, useSetParams } from "../../navigation";
import { api } from "../../session";
import { toast } from "../../ui";
import { includesCode } from "./plans";
import { t } from "./strings";

export const toastDuration = 5000;

const reasons = [
  "code_applied",
  "code_claimed",
  "plan_updated",
  "plan_updated_no_payment_method",
  "subscription_canceled",
  "subscription_renewed",
] as const;

async function announcePayment(session_id: string): Promise<void> {
  try {
    const { status, mode, products } = await unwrap(
      api.GET("/v1/subscription/session-status", { params: { query: { session_id } } }),
    );
    const description = products.some(includesCode) ? t("codeFollows") : undefined;
    if (status === "complete") toast.success(t(`paid_${mode}`), { description, duration: toastDuration });
    else
      toast.warning(t(status === "expired" ? "sessionExpired" : "sessionOpen"), { duration: toastDuration });
  } catch (error) {
    toast.error(t("sessionFailed"), { description: describeError(error) });
  }
}

/** Tells what the address's `reason` or `session_id` reports, once, and takes them out of it. */
export function useBillingNews(): void {
  const { reason, session_id } = useParams();
  const setParams = useSetParams();
  const queries = useQueryClient();
  const told = useRef<string>(undefined);

  useEffect(() => {
    const news = reason ?? session_id;
    const isFresh = news !== undefined && news !== told.current;
    told.current = news;
    if (!isFresh) return;
    setParams({ reason: undefined, session_id: undefined });
    const known = reasons.find((name) => name === reason);
    if (known) toast.success(t(known), { duration: toastDuration });
    if (session_id) void announcePayment(session_id).then(() => queries.invalidateQueries());
  }, [reason, session_id, setParams, queries]);
}
