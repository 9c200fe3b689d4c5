import { routes, unwrap } from "@porchlight/shared";
import KeyRound from "lucide-react-native/icons/key-round";
import type { ReactElement } from "react";
import { api, useSession } from "../../session";
import { serverAddress } from "../../session/api";
import { Button, type ButtonVariant, Card, EmptyState, Page, useChange } from "../../ui";
import { t } from "./strings";

/** In place of a page that asks for the password, for an account that was made by code. */
export function NoPassword({ title }: { title: string }): ReactElement {
  const email = useSession()?.email ?? "";
  return (
    <Page title={title} back={routes.account} width="narrow">
      <Card>
        <EmptyState
          icon={KeyRound}
          title={t("setPasswordTitle")}
          description={t("setPasswordAbout", { email })}
        >
          <SendLinkButton label={t("sendLink")} variant="primary" />
        </EmptyState>
      </Card>
    </Page>
  );
}

/** Mails the owner a link for choosing a password. */
export function SendLinkButton(props: { label: string; variant: ButtonVariant }): ReactElement {
  const session = useSession();
  const change = useChange();
  const email = session?.email ?? "";
  const body = { email, callback: serverAddress.get() + routes.passwordReset };
  const options = { success: t("linkSent", { email }), failure: t("linkFailed") };
  return (
    <Button
      {...props}
      busy={change.busy}
      disabled={session?.impersonated && t("ownerOnly")}
      onPress={() => change.run(() => unwrap(api.POST("/v1/auth/newcustomer", { body })), options)}
    />
  );
}
