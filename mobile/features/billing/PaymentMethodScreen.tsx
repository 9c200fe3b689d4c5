import type { ReactElement } from "react";
import { useParams } from "../../navigation";
import { Text } from "../../ui";
import { BillingPage, DeadEnd } from "./BillingPage";
import { Payment } from "./Checkout";
import { t } from "./strings";

export default function PaymentMethodScreen(): ReactElement {
  const { subscriptionId } = useParams();
  return (
    <BillingPage title={t("updateCard")} width="narrow">
      {({ subscriptions }) => {
        const held = subscriptions.find(({ subscription_id }) => subscription_id === subscriptionId);
        if (!held) return <DeadEnd title={t("noSuchSubscription")} />;
        return (
          <>
            <Text color="inkMuted">
              {t(held.grace_ends ? "cardDetailOverdue" : "cardDetail", { plan: held.product_name })}
            </Text>
            <Payment wish={{ subscription_id: held.subscription_id }} />
          </>
        );
      }}
    </BillingPage>
  );
}
