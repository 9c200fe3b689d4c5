import { pathTo } from "@porchlight/shared";
import CalendarClock from "lucide-react-native/icons/calendar-clock";
import { type ReactElement, useState } from "react";
import { useParams } from "../../navigation";
import { Button } from "../../ui";
import { BillingPage, DeadEnd } from "./BillingPage";
import { ChangePlanDialog } from "./ChangePlanDialog";
import { PlanPicker, PriceCards } from "./PriceCards";
import { changeLock, flagged, isUpgrade } from "./plans";
import { type Price, type Subscription, subscriptionOf } from "./queries";
import { t } from "./strings";

export function ManageScreen(): ReactElement {
  return <ChangePlan />;
}

export function UpgradeScreen(): ReactElement {
  return <ChangePlan upgrade />;
}

function ChangePlan({ upgrade }: { upgrade?: boolean }): ReactElement {
  const { adapterId = "" } = useParams();
  const [chosen, setChosen] = useState<Price>();
  return (
    <BillingPage title={t(upgrade ? "upgradeTitle" : "changeTitle")}>
      {(standing, { prices }) => {
        const held = subscriptionOf(standing, adapterId);
        if (!held)
          return (
            <DeadEnd title={t("notSubscribed")}>
              <Button label={t("subscribe")} to={pathTo("accountSubscribe", { adapterId })} />
            </DeadEnd>
          );
        const lock = changeLock(held);
        if (lock) return <DeadEnd icon={CalendarClock} title={t("notYet")} description={lock} />;
        return (
          <>
            {upgrade ? (
              <Upgrades held={held} prices={prices} onChoose={setChosen} />
            ) : (
              <PlanPicker prices={prices} currentId={held.price_id} onChoose={setChosen} />
            )}
            {chosen && <ChangePlanDialog held={held} price={chosen} onClose={() => setChosen(undefined)} />}
          </>
        );
      }}
    </BillingPage>
  );
}

function Upgrades(props: {
  held: Subscription;
  prices: Price[];
  onChoose(price: Price): void;
}): ReactElement {
  const { held, prices, onChoose } = props;
  const upgrades = prices.filter(
    (price) =>
      price.recurring?.interval === held.plan_interval &&
      flagged(price.product.metadata, "PHERO_VPN") &&
      isUpgrade(held, price),
  );
  if (upgrades.length > 0) return <PriceCards prices={upgrades} onChoose={onChoose} />;
  return (
    <DeadEnd title={t("noUpgrade")}>
      <Button
        variant="secondary"
        label={t("seePlans")}
        to={pathTo("accountManage", { adapterId: held.adapter_id })}
      />
    </DeadEnd>
  );
}
