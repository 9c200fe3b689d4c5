import { errorIds, formatDate, hasErrorId, pathTo, unwrap } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { Linking } from "react-native";
import { startOver } from "../../navigation";
import { site } from "../../platform/site";
import { api } from "../../session";
import { Banner, Button, Dialog, Inline, Stack, Text, useChange } from "../../ui";
import { isUpgrade, priceLabel, termsLabel } from "./plans";
import type { Price, Subscription } from "./queries";
import { t } from "./strings";

function consequence(held: Subscription, price: Price): string {
  const date = formatDate(held.current_period_end);
  if (!isUpgrade(held, price)) return t("changeLater", { date });
  if (held.status === "trialing" || held.free_year) return t("changeNowFree", { date });
  return t(price.recurring?.interval === held.plan_interval ? "changeNow" : "changeNowAnew");
}

export function ChangePlanDialog(props: { held: Subscription; price: Price; onClose(): void }): ReactElement {
  const { price, onClose } = props;
  // As it was when the question was put, though the answer changes it.
  const [held] = useState(props.held);
  const [failure, setFailure] = useState<{ message: string; declined: boolean }>();
  const change = useChange();
  const body = { subscription_id: held.subscription_id, price_id: price.id };
  const onError = (message: string, error: unknown): void =>
    setFailure({ message, declined: hasErrorId(error, errorIds.paymentDeclined) });

  async function submit(): Promise<void> {
    if (!(await change.run(() => unwrap(api.POST("/v1/subscription/change-plan", { body })), { onError })))
      return;
    onClose();
    startOver(
      pathTo("account", {
        reason: held.default_payment_method ? "plan_updated" : "plan_updated_no_payment_method",
      }),
    );
  }

  // There the owner can use another card, or pass their bank's check.
  async function openPortal(): Promise<void> {
    const { url } = await unwrap(
      api.POST("/v1/subscription/create-customer-portal-session", {
        body: { ...body, flow: "subscription-update-confirm" },
      }),
    );
    if (site) site.leaveFor(url);
    else await Linking.openURL(url);
  }

  const actions = (
    <>
      {failure?.declined ? (
        <Button
          label={t("payAtStripe")}
          busy={change.busy}
          onPress={() => change.run(openPortal, { onError, reread: [] })}
        />
      ) : (
        <Button label={t("confirmChange")} busy={change.busy} onPress={submit} />
      )}
      <Button variant="quiet" label={t("cancel")} onPress={onClose} />
    </>
  );
  return (
    <Dialog
      title={t("confirmTitle")}
      description={consequence(held, price)}
      onClose={onClose}
      actions={actions}
    >
      <Inline gap="lg" align="flex-start">
        <Side label={t("from")} name={held.product_name} price={termsLabel(held)} />
        <Side label={t("to")} name={price.product.name} price={priceLabel(price)} />
      </Inline>
      {failure && <Banner level="error" message={failure.message} />}
    </Dialog>
  );
}

function Side({ label, name, price }: Record<"label" | "name" | "price", string>): ReactElement {
  return (
    <Stack grow gap="xs">
      <Text variant="caption">{label}</Text>
      <Text variant="strong">{name}</Text>
      <Text>{price}</Text>
    </Stack>
  );
}
