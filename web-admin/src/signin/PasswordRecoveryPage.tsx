import { Button, Stack, Text, TextInput } from "@mantine/core";
import { describeError, normalizeEmail, pathTo, routes, unwrap, validateEmail } from "@porchlight/shared";
import { MailCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { api } from "../api";
import { Form } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { RouterNotice } from "./RouterNotice";
import { SignInLayout } from "./SignInLayout";
import { useField } from "./useField";
import { useRequest } from "./useRequest";

export function PasswordRecoveryPage(): ReactNode {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const variant = query.get("newCustomer") === "true" ? "create" : "reset";
  const field = useField(validateEmail);
  const email = normalizeEmail(field.value);
  const sending = useRequest(() => {
    const callback =
      location.origin + pathTo("passwordReset", variant === "create" ? { newCustomer: "true" } : {});
    return unwrap(api.POST("/v1/auth/newcustomer", { body: { email, callback } }));
  });
  const backToLogin = (
    <Button component={Link} href={routes.login} variant="subtle">
      {t("backToLogin")}
    </Button>
  );

  if (sending.status === "done") {
    return (
      <SignInLayout
        title={t("recovery.sentTitle")}
        intro={t("recovery.sent", { email })}
        emblem={<MailCheck size={32} aria-hidden />}
      >
        <Stack>
          <Text c="dimmed">{t("recovery.sentHint")}</Text>
          <Button variant="default" onClick={sending.reset}>
            {t("recovery.otherEmail")}
          </Button>
          {backToLogin}
        </Stack>
      </SignInLayout>
    );
  }
  return (
    <SignInLayout title={t(`recovery.${variant}.title`)} intro={t(`recovery.${variant}.intro`)}>
      <RouterNotice />
      <Form onSubmit={sending.run}>
        <TextInput
          label={t("email")}
          type="email"
          name="email"
          autoComplete="username"
          autoFocus
          {...field.inputProps}
        />
        {sending.status === "failed" && (
          <Notice tone="danger">{describeError(sending.error, t(`recovery.${variant}.failed`))}</Notice>
        )}
        <Button type="submit" mt="xs" disabled={!field.valid} loading={sending.status === "pending"}>
          {t("recovery.submit")}
        </Button>
        {backToLogin}
      </Form>
    </SignInLayout>
  );
}
