import { describeError, fieldError, routes, unwrap, validatePassword } from "@porchlight/shared";
import CreditCard from "lucide-react-native/icons/credit-card";
import Database from "lucide-react-native/icons/database";
import LogOut from "lucide-react-native/icons/log-out";
import RouterIcon from "lucide-react-native/icons/router";
import { type ReactElement, useState } from "react";
import { useForm } from "react-hook-form";
import { api, signOut, useConfig, useRouters, useSession } from "../../session";
import { Banner, Button, Card, confirm, Form, Page, Row, TextField, toast } from "../../ui";
import { DownloadRow } from "./DownloadRow";
import { useInPersonOnly } from "./inPerson";
import { t } from "./strings";

export default function DeleteAccountScreen(): ReactElement {
  const session = useSession();
  const { routers } = useRouters();
  const config = useConfig();
  const disabled = useInPersonOnly();
  const form = useForm({ mode: "onChange", defaultValues: { pwd: "" } });
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  const submit = form.handleSubmit(async ({ pwd }) => {
    const question = { title: t("deleteTitle"), confirmLabel: t("deleteConfirm"), danger: true };
    if (disabled || busy || !(await confirm(question))) return;
    setBusy(true);
    setFailure(undefined);
    try {
      await unwrap(api.POST("/v1/account/delete", { body: { pwd } }));
      toast.success(t("deleted"));
      await signOut();
    } catch (error) {
      const message = fieldError(error, "pwd");
      if (message) form.setError("pwd", { message });
      else setFailure(describeError(error, t("deleteFailed")));
      setBusy(false);
    }
  });

  return (
    <Page
      title={t("deleteAccount")}
      subtitle={t("deleteSubtitle", { email: session?.email ?? "" })}
      back={routers.length > 0 ? routes.account : routes.accountWithoutRouter}
      width="narrow"
    >
      <Card rows title={t("whatHappens")}>
        {routers.length > 0 && (
          <Row
            icon={RouterIcon}
            tone="neutral"
            title={t("routersGo", { count: routers.length })}
            subtitle={t("routersGoAbout")}
          />
        )}
        <Row icon={Database} tone="neutral" title={t("historyGoes")} subtitle={t("historyGoesAbout")} />
        {config?.billing && (
          <Row
            icon={CreditCard}
            tone="neutral"
            title={t("subscriptionsEnd")}
            subtitle={t("subscriptionsEndAbout")}
          />
        )}
        <Row icon={LogOut} tone="neutral" title={t("signedOut")} />
      </Card>
      <Card rows>
        <DownloadRow />
      </Card>
      <Form onSubmit={submit}>
        {session?.has_password && (
          <TextField
            control={form.control}
            name="pwd"
            label={t("password")}
            validate={validatePassword}
            secret
            autoComplete="current-password"
          />
        )}
        {failure && <Banner level="error" message={failure} />}
        <Button
          variant="danger"
          label={t("deleteAccount")}
          busy={busy}
          disabled={disabled}
          onPress={submit}
        />
      </Form>
    </Page>
  );
}
