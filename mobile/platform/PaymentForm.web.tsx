import type { StripeEmbeddedCheckout } from "@stripe/stripe-js";
// The pure entry fetches Stripe.js when it is called, so no other page contacts Stripe.
import { loadStripe } from "@stripe/stripe-js/pure";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { defineStrings } from "../i18n";
import { Banner, Loading, radius } from "../ui";
import type { PaymentFormProps } from "./paymentFormProps";

export const formCalls = "/v1/subscription/create-checkout-session-";

const t = defineStrings("checkout", {
  failed:
    "The payment form could not be loaded. Check your connection, and that nothing blocks js.stripe.com.",
  retry: "Try again",
});

// A page may hold one Checkout, so each waits until the last has been destroyed.
let vacated: Promise<unknown> = Promise.resolve();

async function createCheckout(
  publishableKey: string,
  clientSecret: string,
): Promise<StripeEmbeddedCheckout | undefined> {
  await vacated;
  const stripe = await loadStripe(publishableKey);
  return stripe?.createEmbeddedCheckoutPage({ fetchClientSecret: async () => clientSecret });
}

export function PaymentForm(props: PaymentFormProps): ReactElement {
  const [failed, setFailed] = useState(false);
  if (failed)
    return (
      <Banner
        level="error"
        message={t("failed")}
        action={{ label: t("retry"), onPress: () => setFailed(false) }}
      />
    );
  return <EmbeddedCheckout {...props} setFailed={setFailed} />;
}

function EmbeddedCheckout(props: PaymentFormProps & { setFailed(failed: boolean): void }): ReactElement {
  const { publishableKey, clientSecret, setFailed } = props;
  const place = useRef<HTMLDivElement>(null);
  const [mounted, setMounted] = useState(false);

  useEffect(() => {
    let wanted = true;
    const created = createCheckout(publishableKey, clientSecret);
    created
      .then((checkout) => {
        if (wanted && place.current) checkout?.mount(place.current);
        setMounted(true);
      })
      .catch(() => setFailed(wanted));
    return () => {
      wanted = false;
      vacated = created.then((checkout) => checkout?.destroy()).catch(() => {});
    };
  }, [publishableKey, clientSecret, setFailed]);

  return (
    <>
      {!mounted && <Loading />}
      <div ref={place} style={{ borderRadius: radius.lg, overflow: "hidden" }} />
    </>
  );
}
