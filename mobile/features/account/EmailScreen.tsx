import { normalizeEmail, routes, unwrap, validateEmail, validatePassword } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { api, useSession } from "../../session";
import { Card, EditPage, TextField } from "../../ui";
import { NoPassword } from "./passwordLink";
import { t } from "./strings";

export default function EmailScreen(): ReactElement {
  const session = useSession();
  const form = useForm({ mode: "onChange", defaultValues: { email: "", pwd: "" } });
  const email = normalizeEmail(form.watch("email"));
  if (!session?.has_password) return <NoPassword title={t("changeEmail")} />;

  const validateNewEmail = (typed: string): string | undefined =>
    normalizeEmail(typed) === session.email ? t("sameEmail") : validateEmail(typed);

  return (
    <EditPage
      title={t("changeEmail")}
      subtitle={t("currentEmail", { email: session.email })}
      back={routes.settings}
      form={form}
      saveLabel={t("sendConfirmation")}
      disabled={session.impersonated ? t("ownerOnly") : undefined}
      save={({ pwd }) => unwrap(api.POST("/v1/auth/chgemail", { body: { email, pwd } }))}
      success={t("linkSent", { email })}
      failure={t("editFailed")}
    >
      <Card>
        <TextField
          control={form.control}
          name="email"
          label={t("newEmail")}
          hint={t("newEmailHint")}
          validate={validateNewEmail}
          inputMode="email"
          autoComplete="email"
        />
        <TextField
          control={form.control}
          name="pwd"
          label={t("password")}
          validate={validatePassword}
          secret
          autoComplete="current-password"
        />
      </Card>
    </EditPage>
  );
}
