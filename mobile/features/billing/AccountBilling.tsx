import type { ReactElement } from "react";
import { CodesCard } from "./CodesCard";
import { InvoicesCard } from "./InvoicesCard";
import { useBillingNews } from "./news";
import { useBilling } from "./queries";
import { RouterList } from "./RouterList";

/** The account page's routers, and with billing on, its codes and invoices. */
export function AccountBilling(): ReactElement {
  const billing = useBilling();
  useBillingNews();
  return (
    <>
      <RouterList />
      {billing && <CodesCard />}
      {billing && <InvoicesCard />}
    </>
  );
}
