import Lock from "lucide-react-native/icons/lock";
import { type ReactElement, useState } from "react";
import { BillingPage, DeadEnd } from "./BillingPage";
import { Checkout } from "./Checkout";
import { PriceCards } from "./PriceCards";
import { canPurchase } from "./plans";
import type { Price } from "./queries";
import { t } from "./strings";

export default function PurchaseScreen(): ReactElement {
  const [chosen, setChosen] = useState<Price>();
  return (
    <BillingPage title={t(chosen ? "payment" : "purchaseTitle")} width="narrow">
      {(standing, { prices }) => {
        const oneTime = prices.filter(({ recurring }) => !recurring);
        if (!canPurchase(standing))
          return <DeadEnd icon={Lock} title={t("purchaseLocked")} description={t("purchaseLockedDetail")} />;
        if (chosen) return <Checkout price={chosen} onBack={() => setChosen(undefined)} />;
        if (oneTime.length === 0) return <DeadEnd title={t("nothingOnSale")} />;
        return <PriceCards prices={oneTime} onChoose={setChosen} />;
      }}
    </BillingPage>
  );
}
