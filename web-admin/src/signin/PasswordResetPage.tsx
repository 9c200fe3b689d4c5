import { Button } from "@mantine/core";
import {
  describeError,
  fieldError,
  pathTo,
  routes,
  unwrap,
  validatePassword,
  validatePasswordConfirmation,
} from "@porchlight/shared";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api, sessions } from "../api";
import { Form } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { PasswordField } from "../ui/PasswordField";
import { ConfirmEmail } from "./ConfirmEmail";
import { GoToLanding } from "./GoToLanding";
import { DeadLink, isRefusedLink, LinkCheck } from "./LinkCheck";
import { SignInLayout } from "./SignInLayout";
import { useField } from "./useField";
import { useLoaded, useRequest } from "./useRequest";

type Variant = "create" | "reset";

const recoveryPaths = {
  create: pathTo("passwordRecovery", { newCustomer: "true" }),
  reset: routes.passwordRecovery,
};

/** Where every emailed link lands. */
export function PasswordResetPage(): ReactNode {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const verify = query.get("verify");
  const variant = query.get("newCustomer") === "true" ? "create" : "reset";
  if (!verify)
    return (
      <DeadLink title={t("link.missingTitle")} reason={t("link.missing")} renewAt={recoveryPaths[variant]} />
    );
  if (query.get("changeEmail") === "true") return <ConfirmEmail verify={verify} />;
  return <ChoosePassword verify={verify} variant={variant} />;
}

function ChoosePassword({ verify, variant }: { verify: string; variant: Variant }): ReactNode {
  const { t } = useTranslation();
  const password = useField(validatePassword);
  const confirmation = useField((value) => validatePasswordConfirmation(value, password.value));
  const check = useLoaded(
    useCallback(
      () => unwrap(api.POST("/v1/auth/confirmcustomer", { body: { verify, expchk: true } })),
      [verify],
    ),
  );
  const saving = useRequest(async () =>
    sessions.save(
      await unwrap(api.POST("/v1/auth/confirmcustomer", { body: { verify, pwd: password.value } })),
    ),
  );

  function submit(): void {
    password.reveal();
    confirmation.reveal();
    if (password.valid && confirmation.valid) saving.run();
  }

  const link = { request: t(`reset.${variant}.request`), renewAt: recoveryPaths[variant] };
  if (saving.data) return <GoToLanding session={saving.data} />;
  if (check.status !== "done") return <LinkCheck check={check} {...link} />;
  if (isRefusedLink(saving.error) && !fieldError(saving.error, "pwd")) {
    return (
      <LinkCheck check={saving} {...link}>
        <Notice tone="danger">{t("reset.failed")}</Notice>
      </LinkCheck>
    );
  }
  return (
    <SignInLayout title={t(`reset.${variant}.title`)} intro={t("reset.intro")}>
      <Form onSubmit={submit}>
        <PasswordField
          label={t("password")}
          name="password"
          autoComplete="new-password"
          autoFocus
          {...password.inputProps}
        />
        <PasswordField
          label={t("reset.confirmation")}
          name="confirmation"
          autoComplete="new-password"
          {...confirmation.inputProps}
        />
        {saving.status === "failed" && (
          <Notice tone="danger">{describeError(saving.error, t("reset.failed"))}</Notice>
        )}
        <Button type="submit" mt="xs" loading={saving.status === "pending"}>
          {t(`reset.${variant}.submit`)}
        </Button>
      </Form>
    </SignInLayout>
  );
}
