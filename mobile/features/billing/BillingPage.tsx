import { routes } from "@porchlight/shared";
import LockOpen from "lucide-react-native/icons/lock-open";
import SearchX from "lucide-react-native/icons/search-x";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { useConfig } from "../../session";
import { Button, Card, EmptyState, Loaded, Page } from "../../ui";
import { type Catalogue, type Standing, useCatalogue, useStanding } from "./queries";
import { t } from "./strings";

interface BillingPageProps extends Omit<ComponentProps<typeof Page>, "children"> {
  children(standing: Standing, catalogue: Catalogue): ReactNode;
}

/** A page that waits for the owner's subscriptions and the prices. */
export function BillingPage({ children, ...page }: BillingPageProps): ReactElement {
  const standing = useStanding();
  const catalogue = useCatalogue();
  const off = useConfig()?.billing === false;
  return (
    <Page back={routes.account} {...page}>
      {off ? (
        <DeadEnd icon={LockOpen} title={t("billingOff")} description={t("billingOffDetail")} />
      ) : (
        <Loaded query={standing} failure={t("loadFailed")}>
          {(held) => (
            <Loaded query={catalogue} failure={t("loadFailed")}>
              {(onSale) => children(held, onSale)}
            </Loaded>
          )}
        </Loaded>
      )}
    </Page>
  );
}

/** Says why there is nothing to do here, and offers a way on: by default, to the account. */
export function DeadEnd({
  icon = SearchX,
  children,
  ...text
}: Partial<ComponentProps<typeof EmptyState>> & { title: string }): ReactElement {
  return (
    <Card>
      <EmptyState icon={icon} {...text}>
        {children ?? <Button variant="secondary" label={t("goToAccount")} to={routes.account} />}
      </EmptyState>
    </Card>
  );
}
