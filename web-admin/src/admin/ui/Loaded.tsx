import { Button, Stack } from "@mantine/core";
import { describeError } from "@porchlight/shared";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Notice } from "../../ui/Notice";
import { Waiting } from "../../ui/Waiting";

interface Props<T> {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch(): unknown };
  failed?: string;
  children(data: T): ReactNode;
}

/** A query's loading and error states. What was already loaded stays under a later error. */
export function Loaded<T>({ query: { data, error, refetch }, failed, children }: Props<T>): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <>
      {error && (
        <Stack align="start">
          <Notice tone="danger">{describeError(error, failed ?? t("loadFailed"))}</Notice>
          <Button variant="default" onClick={() => refetch()}>
            {t("tryAgain")}
          </Button>
        </Stack>
      )}
      {data === undefined ? !error && <Waiting /> : children(data)}
    </>
  );
}
