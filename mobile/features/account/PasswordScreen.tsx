import {
  routes,
  unwrap,
  validateNewPassword,
  validatePassword,
  validatePasswordConfirmation,
} from "@porchlight/shared";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { api, useSession } from "../../session";
import { Card, EditPage, TextField } from "../../ui";
import { NoPassword, SendLinkButton } from "./passwordLink";
import { t } from "./strings";

export default function PasswordScreen(): ReactElement {
  return useSession()?.has_password ? <ChangePassword /> : <NoPassword title={t("setPassword")} />;
}

function ChangePassword(): ReactElement {
  const session = useSession();
  const form = useForm({ mode: "onChange", defaultValues: { old: "", new: "", confirmation: "" } });
  return (
    <EditPage
      title={t("changePassword")}
      subtitle={t("passwordAbout")}
      back={routes.account}
      form={form}
      disabled={session?.impersonated ? t("ownerOnly") : undefined}
      save={(values) => unwrap(api.POST("/v1/auth/chgpwd", { body: { old: values.old, new: values.new } }))}
      success={t("passwordChanged")}
      failure={t("editFailed")}
    >
      <Card>
        <TextField
          control={form.control}
          name="old"
          label={t("oldPassword")}
          validate={validatePassword}
          deps={["new"]}
          secret
          autoComplete="current-password"
        />
        <TextField
          control={form.control}
          name="new"
          label={t("newPassword")}
          hint={t("newPasswordHint")}
          validate={(password, { old }) => validateNewPassword(password, old)}
          deps={["confirmation"]}
          secret
          autoComplete="new-password"
        />
        <TextField
          control={form.control}
          name="confirmation"
          label={t("confirmPassword")}
          validate={(confirmation, values) => validatePasswordConfirmation(confirmation, values.new)}
          secret
          autoComplete="new-password"
        />
      </Card>
      <SendLinkButton label={t("forgotten")} variant="quiet" />
    </EditPage>
  );
}
