import { formatDate, unwrap } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { api } from "../../session";
import { Banner, Button, Dialog, Input, RadioGroup, useChange } from "../../ui";
import { toastDuration } from "./news";
import type { Subscription } from "./queries";
import { t } from "./strings";

const reasons = [
  "too_expensive",
  "unused",
  "missing_features",
  "too_complex",
  "low_quality",
  "customer_service",
  "switched_service",
  "other",
] as const;

export function CancelDialog({ held, onClose }: { held: Subscription; onClose(): void }): ReactElement {
  const [reason, setReason] = useState<(typeof reasons)[number]>();
  const [comment, setComment] = useState("");
  const [failure, setFailure] = useState<string>();
  const change = useChange();

  async function submit(): Promise<void> {
    if (!reason) return;
    const body = { subscription_id: held.subscription_id, reason, comment };
    const options = {
      success: t("subscription_canceled"),
      toastDuration,
      onError: (message: string) => setFailure(message),
    };
    if (await change.run(() => unwrap(api.POST("/v1/subscription/cancel-subscription", { body })), options))
      onClose();
  }

  return (
    <Dialog
      title={t("cancelTitle")}
      description={
        held.grace_ends
          ? t("cancelNow")
          : t("cancelDetail", { plan: held.product_name, date: formatDate(held.current_period_end) })
      }
      onClose={onClose}
      actions={
        <>
          <Button
            variant="danger"
            label={t("cancelPlan")}
            busy={change.busy}
            disabled={!reason && t("chooseReason")}
            onPress={submit}
          />
          <Button variant="quiet" label={t("keepSubscription")} onPress={onClose} />
        </>
      }
    >
      {failure && <Banner level="error" message={failure} />}
      {held.scheduled_plan ? <Banner level="info" message={t("dropsPlanChange")} /> : null}
      <RadioGroup
        label={t("cancelReason")}
        options={reasons.map((value) => ({ value, label: t(value) }))}
        value={reason}
        onChange={(value) => setReason(value)}
      />
      <Input label={t("cancelComment")} maxLength={500} value={comment} onChangeText={setComment} />
    </Dialog>
  );
}
