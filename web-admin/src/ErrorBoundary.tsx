import { Button, Stack, Text } from "@mantine/core";
import { describeError } from "@porchlight/shared";
import { Component, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "./api";
import { SignInLayout } from "./signin/SignInLayout";
import { useLoaded } from "./signin/useRequest";

export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  render(): ReactNode {
    return this.state.error ? <ErrorPage error={this.state.error} /> : this.props.children;
  }
}

function ErrorPage({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation();
  const supportUrl = useLoaded(api.config).data?.support_url;
  return (
    <SignInLayout
      title={t("crash.title")}
      intro={describeError(error)}
      emblem={<Text className="error-code">500</Text>}
    >
      <Stack>
        <Button component="a" href="/">
          {t("crash.home")}
        </Button>
        {supportUrl && (
          <Button component="a" href={supportUrl} target="_blank" rel="noreferrer" variant="default">
            {t("crash.help")}
          </Button>
        )}
      </Stack>
    </SignInLayout>
  );
}
