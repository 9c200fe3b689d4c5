import { Button } from "@mantine/core";
import { routes, unwrap } from "@porchlight/shared";
import { MailCheck } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { api } from "../api";
import { LinkCheck } from "./LinkCheck";
import { SignInLayout } from "./SignInLayout";
import { useLoaded } from "./useRequest";

export function ConfirmEmail({ verify }: { verify: string }): ReactNode {
  const { t } = useTranslation();
  const confirming = useLoaded(
    useCallback(async () => {
      await unwrap(api.POST("/v1/auth/confirmemail", { body: { verify } }));
      // Brings the new address into the stored session. Should it fail, the next renewal does the same.
      await api.renew().catch(() => undefined);
    }, [verify]),
  );

  if (confirming.status !== "done") {
    return <LinkCheck check={confirming} request={t("changeEmail.request")} renewAt={routes.settingsEmail} />;
  }
  return (
    <SignInLayout
      title={t("changeEmail.doneTitle")}
      intro={t("changeEmail.done")}
      emblem={<MailCheck size={32} aria-hidden />}
    >
      <Button component={Link} href={routes.login}>
        {t("changeEmail.continue")}
      </Button>
    </SignInLayout>
  );
}
