import { Button } from "@mantine/core";
import { describeError, unwrap } from "@porchlight/shared";
import { MailX } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api } from "../api";
import { Notice } from "../ui/Notice";
import { Waiting } from "../ui/Waiting";
import { SignInLayout } from "./SignInLayout";
import { useLoaded } from "./useRequest";

/** Where the link at the foot of a bulk mail lands. Opening it is the one click. */
export function UnsubscribePage(): ReactNode {
  const { t } = useTranslation();
  const token = useSearchParams()[0].get("token") ?? "";
  const request = useLoaded(
    useCallback(() => unwrap(api.POST("/v1/mail/unsubscribe", { params: { query: { token } } })), [token]),
  );
  if (request.status === "done") {
    return (
      <SignInLayout
        title={t("unsubscribe.doneTitle")}
        intro={t("unsubscribe.done")}
        emblem={<MailX size={32} aria-hidden />}
      />
    );
  }
  return (
    <SignInLayout title={t("unsubscribe.title")}>
      {request.status === "failed" ? (
        <>
          <Notice tone="danger">{describeError(request.error, t("unsubscribe.failed"))}</Notice>
          <Button onClick={request.run}>{t("tryAgain")}</Button>
        </>
      ) : (
        <Waiting />
      )}
    </SignInLayout>
  );
}
