import { pathTo, routes } from "@porchlight/shared";
import CircleCheck from "lucide-react-native/icons/circle-check";
import { type ReactElement, useState } from "react";
import { goBack, useParams } from "../../navigation";
import { useRouters } from "../../session";
import { Button } from "../../ui";
import { BillingPage, DeadEnd } from "./BillingPage";
import { Checkout } from "./Checkout";
import { PlanPicker } from "./PriceCards";
import { flagged, outlook } from "./plans";
import { type Price, subscriptionOf } from "./queries";
import { t } from "./strings";
import { TrialOffer } from "./TrialOffer";

export default function SubscribeScreen(): ReactElement {
  const { adapterId, permission, from } = useParams();
  const router = useRouters().routers.find(({ id }) => id === adapterId);
  const [chosen, setChosen] = useState<Price>();
  return (
    <BillingPage
      title={t(chosen ? "payment" : "choosePlan")}
      subtitle={router && t("forRouter", { name: router.name })}
      width={chosen ? "narrow" : "regular"}
    >
      {(standing, { prices }) => {
        if (!router) return <DeadEnd title={t("noSuchRouter")} />;
        if (chosen)
          return (
            <Checkout
              price={chosen}
              routerId={router.id}
              onboarding={from === "onboarding"}
              onBack={() => setChosen(undefined)}
            />
          );
        const held = subscriptionOf(standing, router.id);
        if (held?.grace_ends)
          return (
            <DeadEnd title={t("overdue")} description={outlook(held)}>
              <Button
                label={t("updateCard")}
                to={pathTo("accountPaymentMethod", { subscriptionId: held.subscription_id })}
              />
            </DeadEnd>
          );
        if (held)
          return <DeadEnd icon={CircleCheck} title={t("alreadySubscribed")} description={outlook(held)} />;
        return (
          <>
            <TrialOffer routerId={router.id} onStarted={() => goBack(routes.account)} />
            <PlanPicker
              prices={prices.filter(({ product }) => !permission || flagged(product.metadata, permission))}
              onChoose={setChosen}
            />
          </>
        );
      }}
    </BillingPage>
  );
}
