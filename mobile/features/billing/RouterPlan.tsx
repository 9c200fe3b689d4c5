import { pathTo, routes, unwrap } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { go } from "../../navigation";
import { api, type Router, useConfig, useRouters } from "../../session";
import { Badge, Button, confirm, Inline, Loaded, Stack, space, Text, useChange } from "../../ui";
import { Actions } from "./Actions";
import { CancelDialog } from "./CancelDialog";
import { toastDuration } from "./news";
import { changeLock, outlook } from "./plans";
import { type Standing, type Subscription, subscriptionOf, useStanding } from "./queries";
import { t } from "./strings";

export function RouterPlan({ router }: { router: Router }): ReactElement {
  const standing = useStanding();
  const off = useConfig()?.billing === false;
  return (
    <Stack gap="md" style={{ padding: space.lg }}>
      {off ? (
        <Text variant="strong">{t("unlocked")}</Text>
      ) : (
        <Loaded query={standing} failure={t("loadFailed")} rows={1}>
          {(loaded) => {
            const held = subscriptionOf(loaded, router.id);
            return held ? <Subscribed held={held} /> : <Unsubscribed router={router} standing={loaded} />;
          }}
        </Loaded>
      )}
    </Stack>
  );
}

function Unsubscribed({ router, standing }: { router: Router; standing: Standing }): ReactElement {
  const { routers } = useRouters();
  const change = useChange();

  async function move({ subscription_id: subscription }: Subscription): Promise<void> {
    if (!(await confirm({ title: t("moveTitle", { name: router.name }), description: t("moveDetail") })))
      return;
    const body = { id: router.id, subscription };
    await change.run(() => unwrap(api.POST("/v1/adapter/cfg/subscription", { body })), {
      success: t("moved"),
      toastDuration,
    });
  }

  return (
    <>
      <Stack gap="xs">
        <Text variant="heading">{t("free")}</Text>
        <Text color="inkMuted">{t("freeDetail")}</Text>
      </Stack>
      <Actions>
        <Button small label={t("subscribe")} to={pathTo("accountSubscribe", { adapterId: router.id })} />
        <RedeemButton routerId={router.id} />
        {standing.subscriptions.map((other) => {
          const name = routers.find(({ id }) => id === other.adapter_id)?.name;
          const plan = other.product_name;
          const label = name ? t("moveHere", { plan, name }) : t("useHere", { plan });
          return (
            <Button
              small
              key={other.subscription_id}
              variant="neutral"
              label={label}
              busy={change.busy}
              onPress={() => move(other)}
            />
          );
        })}
      </Actions>
    </>
  );
}

function RedeemButton({ routerId }: { routerId: string }): ReactElement {
  const { select } = useRouters();
  return (
    <Button
      small
      variant="neutral"
      label={t("redeem")}
      onPress={() => select(routerId).then(() => go(routes.redemption))}
    />
  );
}

function Subscribed({ held }: { held: Subscription }): ReactElement {
  const [cancelling, setCancelling] = useState(false);
  const change = useChange();
  const { subscription_id, price_id, adapter_id: adapterId, card_brand: brand } = held;
  const needsCard = !held.default_payment_method || held.grace_ends > 0;

  const renew = (): Promise<boolean> =>
    change.run(() => unwrap(api.POST("/v1/subscription/renew-subscription", { body: { subscription_id } })), {
      success: t("subscription_renewed"),
      toastDuration,
    });

  const keepPlan = (): Promise<boolean> =>
    change.run(
      () => unwrap(api.POST("/v1/subscription/change-plan", { body: { subscription_id, price_id } })),
      {
        success: t("plan_updated"),
        toastDuration,
      },
    );

  return (
    <>
      <Stack gap="xs">
        <Inline wrap>
          <Text variant="heading">{held.product_name}</Text>
          {held.status === "trialing" && <Badge tone="primary" label={t("trial")} />}
          {held.free_year && <Badge tone="success" label={t("freeYear")} />}
          {held.grace_ends > 0 && <Badge tone="danger" label={t("overdue")} />}
          {held.cancel_at_period_end && <Badge tone="amber" label={t("ending")} />}
        </Inline>
        <Text color="inkMuted">{outlook(held)}</Text>
        {brand !== "" && (
          <Text variant="caption">
            {t("card", { brand: brand.charAt(0).toUpperCase() + brand.slice(1), digits: held.card_last4 })}
          </Text>
        )}
      </Stack>
      <Actions>
        {held.cancel_at_period_end ? (
          <Button small label={t("renew")} busy={change.busy} onPress={renew} />
        ) : (
          <>
            <Button
              small
              variant={needsCard ? "primary" : "neutral"}
              label={t("updateCard")}
              to={pathTo("accountPaymentMethod", { subscriptionId: subscription_id })}
            />
            <Button
              small
              variant="neutral"
              label={t("updatePlan")}
              disabled={changeLock(held)}
              to={pathTo("accountManage", { adapterId })}
            />
            {held.scheduled_plan && (
              <Button small variant="neutral" label={t("keepPlan")} busy={change.busy} onPress={keepPlan} />
            )}
            {held.redeemable && !held.grace_ends && <RedeemButton routerId={adapterId} />}
            <Button small variant="neutral" label={t("cancelPlan")} onPress={() => setCancelling(true)} />
          </>
        )}
      </Actions>
      {cancelling && <CancelDialog held={held} onClose={() => setCancelling(false)} />}
    </>
  );
}
