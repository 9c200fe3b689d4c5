import { Text } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, sessions } from "../../api";
import { PasswordField } from "../../ui/PasswordField";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import type { AccountRecord } from "./record";

export function Impersonate({ account }: { account: AccountRecord }): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <DialogButton
      label={t("impersonate.action")}
      title={t("impersonate.title", { email: account.email })}
      variant="filled"
      leftSection={<Eye size={18} aria-hidden />}
    >
      <ImpersonateForm accountId={account.id} />
    </DialogButton>
  );
}

function ImpersonateForm({ accountId }: { accountId: string }): ReactNode {
  const { t } = useTranslation("admin");
  const [pwd, setPwd] = useState("");
  // Once the stored session is a customer's, the panel's gate sends the browser to their home.
  async function impersonate(): Promise<void> {
    const customer = await unwrap(api.POST("/v1/admin/impersonate", { body: { id: accountId, pwd } }));
    const admin = await sessions.load();
    if (admin) await sessions.save({ ...customer, originalImpersonatorUser: admin });
  }
  return (
    <DialogForm
      submit={t("impersonate.action")}
      run={impersonate}
      failed={t("impersonate.failed")}
      disabled={!pwd}
    >
      <Text>{t("impersonate.body")}</Text>
      <PasswordField
        label={t("impersonate.password")}
        autoComplete="current-password"
        data-autofocus
        value={pwd}
        onChange={(event) => setPwd(event.currentTarget.value)}
      />
    </DialogForm>
  );
}
