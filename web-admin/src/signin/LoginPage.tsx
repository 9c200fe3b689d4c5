import { Button, TextInput } from "@mantine/core";
import {
  describeError,
  errorIds,
  hasErrorId,
  normalizeEmail,
  pathTo,
  routes,
  sessionExpiredMessage,
  unwrap,
  validateEmail,
} from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { api, sessionExpiry, sessions, useSession } from "../api";
import { Form } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { PasswordField } from "../ui/PasswordField";
import { GoToLanding } from "./GoToLanding";
import { SignInLayout } from "./SignInLayout";
import { useField } from "./useField";
import { useLoaded, useRequest } from "./useRequest";

export function LoginPage(): ReactNode {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const session = useSession();
  const expired = useLoaded(sessionExpiry).status === "done" || query.has("expired");
  const email = useField(validateEmail);
  const [pwd, setPwd] = useState("");
  const login = useRequest(async () =>
    sessions.save(
      await unwrap(api.POST("/v1/auth/login", { body: { id: normalizeEmail(email.value), pwd } })),
    ),
  );

  if (session) return <GoToLanding session={session} />;
  return (
    <SignInLayout title={t("login.title")} intro={t("login.intro")}>
      {expired && login.status === "idle" && <Notice tone="amber">{sessionExpiredMessage}</Notice>}
      <Form onSubmit={login.run}>
        <TextInput
          label={t("email")}
          type="email"
          name="email"
          autoComplete="username"
          autoFocus
          {...email.inputProps}
        />
        <PasswordField
          label={t("password")}
          name="password"
          autoComplete="current-password"
          value={pwd}
          onChange={(event) => setPwd(event.currentTarget.value)}
        />
        {login.status === "failed" && (
          <Notice tone="danger">
            {hasErrorId(login.error, errorIds.invalidLogin)
              ? t("login.invalid")
              : describeError(login.error, t("login.failed"))}
          </Notice>
        )}
        <Button type="submit" mt="xs" disabled={!email.valid || !pwd} loading={login.status === "pending"}>
          {t("login.submit")}
        </Button>
        <Button component={Link} href={routes.passwordRecovery} variant="subtle">
          {t("login.resetPassword")}
        </Button>
        <div className="sign-in-divider">{t("login.newHere")}</div>
        <Button component={Link} href={pathTo("passwordRecovery", { newCustomer: "true" })} variant="default">
          {t("login.createAccount")}
        </Button>
      </Form>
    </SignInLayout>
  );
}
