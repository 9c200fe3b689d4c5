import { routes } from "@porchlight/shared";
import KeyRound from "lucide-react-native/icons/key-round";
import Mail from "lucide-react-native/icons/mail";
import type { ReactElement } from "react";
import { useRouters, useSession } from "../../session";
import { Card, Page, Row } from "../../ui";
import { AccountBilling } from "../billing/AccountBilling";
import { NewsletterRow } from "../billing/Newsletter";
import { YourDataCard } from "../privacy/YourDataCard";
import { NotificationsRow } from "../push/NotificationsRow";
import { t } from "./strings";

/** Also opens for an account with no router, so its sections must not count on one. */
export default function AccountScreen(): ReactElement {
  const { router } = useRouters();
  return (
    <Page title={t("title")} back={routes.home}>
      <SignInCard />
      <AccountBilling />
      <Card rows>
        {router && <NotificationsRow />}
        <NewsletterRow />
      </Card>
      <YourDataCard />
    </Page>
  );
}

function SignInCard(): ReactElement {
  const session = useSession();
  const { router } = useRouters();
  const disabled = session?.impersonated && t("ownerOnly");
  return (
    <Card rows title={t("signIn")}>
      <Row
        icon={Mail}
        title={t("email")}
        subtitle={session?.email}
        to={router && routes.settingsEmail}
        disabled={disabled}
      />
      {router && (
        <Row
          icon={KeyRound}
          title={t("password")}
          subtitle={t(session?.has_password ? "changePassword" : "noPassword")}
          to={routes.accountPassword}
          disabled={disabled}
        />
      )}
    </Card>
  );
}
