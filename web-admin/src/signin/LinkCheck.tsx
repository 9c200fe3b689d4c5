import { Button, Stack } from "@mantine/core";
import { ApiError, describeError, routes } from "@porchlight/shared";
import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { Notice } from "../ui/Notice";
import { Waiting } from "../ui/Waiting";
import { SignInLayout } from "./SignInLayout";
import type { Request } from "./useRequest";

/** The server looked at the link and turned it down, as opposed to being unable to look. */
export function isRefusedLink(error: unknown): boolean {
  return error instanceof ApiError && error.status === 422;
}

interface LinkCheckProps {
  check: Request<unknown>;
  /** What the link was for, such as "reset your password". */
  request: string;
  renewAt: string;
  children?: ReactNode;
}

/** The page for an emailed link that is still being checked, could not be checked, or was refused. */
export function LinkCheck({ check, request, renewAt, children }: LinkCheckProps): ReactNode {
  const { t } = useTranslation();
  if (check.status !== "failed") {
    return (
      <SignInLayout title={t("link.checking")}>
        <Waiting />
      </SignInLayout>
    );
  }
  if (isRefusedLink(check.error)) {
    return (
      <DeadLink
        title={t("link.expiredTitle")}
        reason={t("link.expired", { title: request })}
        renewAt={renewAt}
      >
        {children}
      </DeadLink>
    );
  }
  return (
    <SignInLayout title={t("link.uncheckedTitle")}>
      <Notice tone="danger">{describeError(check.error, t("link.unchecked"))}</Notice>
      <Button onClick={check.run}>{t("tryAgain")}</Button>
    </SignInLayout>
  );
}

interface DeadLinkProps {
  title: string;
  reason: string;
  renewAt: string;
  children?: ReactNode;
}

export function DeadLink({ title, reason, renewAt, children }: DeadLinkProps): ReactNode {
  const { t } = useTranslation();
  return (
    <SignInLayout title={title} intro={reason} emblem={<Unlink size={32} aria-hidden />}>
      <Stack>
        {children}
        <Button component="a" href={renewAt}>
          {t("link.requestNew")}
        </Button>
        <Button component={Link} href={routes.login} variant="subtle">
          {t("backToLogin")}
        </Button>
      </Stack>
    </SignInLayout>
  );
}
