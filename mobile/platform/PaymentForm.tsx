import {
  initPaymentSheet,
  initStripe,
  PaymentSheetError,
  presentPaymentSheet,
} from "@stripe/stripe-react-native";
import { type ReactElement, useState } from "react";
import { defineStrings } from "../i18n";
import { Banner, Button, Stack } from "../ui";
import type { PaymentFormProps } from "./paymentFormProps";

export const formCalls = "/v1/subscription/create-payment-sheet-";

const t = defineStrings("paymentSheet", {
  pay: "Continue to payment",
  saveCard: "Enter payment method",
  finish: "Finish",
  failed: "The payment form could not be opened. Please try again.",
});

/** A button that opens PaymentSheet. With no secret, nothing is due. */
export function PaymentForm({ publishableKey, clientSecret, onPaid }: PaymentFormProps): ReactElement {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const savesCard = clientSecret.startsWith("seti_");

  async function showSheet(): Promise<void> {
    await initStripe({ publishableKey });
    const intent = savesCard
      ? { setupIntentClientSecret: clientSecret }
      : { paymentIntentClientSecret: clientSecret };
    const prepared = await initPaymentSheet({ merchantDisplayName: "Porchlight", ...intent });
    const { error } = prepared.error ? prepared : await presentPaymentSheet();
    if (!error) onPaid();
    else if (error.code !== PaymentSheetError.Canceled) setFailure(error.localizedMessage ?? error.message);
  }

  async function open(): Promise<void> {
    setBusy(true);
    setFailure(undefined);
    await showSheet().catch(() => setFailure(t("failed")));
    setBusy(false);
  }

  if (!clientSecret) return <Button label={t("finish")} onPress={onPaid} />;
  return (
    <Stack>
      {failure && <Banner level="error" message={failure} />}
      <Button label={t(savesCard ? "saveCard" : "pay")} busy={busy} onPress={open} />
    </Stack>
  );
}
