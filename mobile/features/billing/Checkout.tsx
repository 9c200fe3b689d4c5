import { fieldError, pathTo, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { startOver } from "../../navigation";
import { formCalls, PaymentForm } from "../../platform/PaymentForm";
import { api } from "../../session";
import { Banner, Button, Card, Inline, Input, Loaded, Stack, Text, useChange } from "../../ui";
import { priceLabel } from "./plans";
import { type Price, useCatalogue } from "./queries";
import { t } from "./strings";

type Wish =
  | { subscription_id: string }
  | { price_id: string; promotion_code: string; adapter_id?: string; onboarding?: boolean };

// Asking twice is safe: the server gives the same wish the same form.
function openForm(wish: Wish): Promise<{ client_secret: string; session_id: string }> {
  if ("subscription_id" in wish) return unwrap(api.POST(`${formCalls}payment-method-update`, { body: wish }));
  const { adapter_id } = wish;
  if (!adapter_id) return unwrap(api.POST(`${formCalls}one-time-payment`, { body: wish }));
  return unwrap(api.POST(`${formCalls}subscription`, { body: { ...wish, adapter_id } }));
}

/** Stripe's form for a wish. Once it is paid, the account page, or onboarding, says what came of it. */
export function Payment({ wish, attempt = 0 }: { wish: Wish; attempt?: number }): ReactElement {
  const publishableKey = useCatalogue().data?.publishable_key ?? "";
  const form = useQuery({
    queryKey: ["paymentForm", wish, attempt],
    queryFn: () => openForm(wish),
    staleTime: "static",
    gcTime: 0,
    retry: false,
  });
  const returnTo = "onboarding" in wish && wish.onboarding ? "activateSubscription" : "account";
  return (
    <Loaded query={form} failure={t("paymentFailed")}>
      {({ client_secret, session_id }) => (
        <PaymentForm
          key={session_id}
          publishableKey={publishableKey}
          clientSecret={client_secret}
          onPaid={() => startOver(pathTo(returnTo, { session_id }))}
        />
      )}
    </Loaded>
  );
}

interface CheckoutProps {
  price: Price;
  routerId?: string;
  onboarding?: boolean;
  onBack(): void;
}

/** The second step of buying: what was chosen, a promotion code, and the payment. */
export function Checkout({ price, routerId, onboarding, onBack }: CheckoutProps): ReactElement {
  const [promotion, setPromotion] = useState("");
  // Trying a code that Stripe then refuses ends the form on screen, so it is asked for again.
  const [refusals, setRefusals] = useState(0);
  const wishWith = (promotion_code: string): Wish => ({
    price_id: price.id,
    adapter_id: routerId,
    onboarding,
    promotion_code,
  });
  return (
    <>
      <Card>
        <Inline align="flex-start">
          <Stack grow gap="xs">
            <Text variant="heading" level={2}>
              {price.product.name}
            </Text>
            <Text>{priceLabel(price)}</Text>
            {price.recurring && <Text variant="caption">{t("renewsNote")}</Text>}
          </Stack>
          <Button small variant="neutral" label={t("back")} aria-label={t("backToChoice")} onPress={onBack} />
        </Inline>
        {promotion ? (
          <Banner
            level="success"
            message={t("promotionApplied", { code: promotion.toUpperCase() })}
            action={{ label: t("remove"), onPress: () => setPromotion("") }}
          />
        ) : (
          <PromotionField
            onRefused={() => setRefusals(refusals + 1)}
            check={(code) => openForm(wishWith(code))}
            onApplied={setPromotion}
          />
        )}
      </Card>
      <Payment wish={wishWith(promotion)} attempt={refusals} />
    </>
  );
}

function PromotionField(props: {
  check(code: string): Promise<unknown>;
  onApplied(code: string): void;
  onRefused(): void;
}): ReactElement {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const change = useChange();
  const code = typed?.trim();

  async function apply(): Promise<void> {
    const onError = (message: string, cause: unknown): void => {
      setError(fieldError(cause, "promotion_code") ?? message);
      props.onRefused();
    };
    if (code && (await change.run(() => props.check(code), { reread: [], onError }))) props.onApplied(code);
  }

  if (typed === undefined)
    return (
      <Inline>
        <Button small variant="secondary" label={t("addPromotion")} onPress={() => setTyped("")} />
      </Inline>
    );
  return (
    <Stack gap="sm" align="stretch">
      <Input
        autoFocus
        label={t("promotion")}
        autoCapitalize="characters"
        autoComplete="off"
        autoCorrect={false}
        value={typed}
        error={error}
        onChangeText={(text) => {
          setTyped(text);
          setError(undefined);
        }}
        onSubmitEditing={apply}
      />
      <Inline>
        <Button
          small
          variant="secondary"
          label={t("apply")}
          busy={change.busy}
          disabled={!code && t("enterCode")}
          onPress={apply}
        />
      </Inline>
    </Stack>
  );
}
