import { Anchor, Badge, Button, Group, TextInput } from "@mantine/core";
import { formatDateTime, pathTo, unwrap } from "@porchlight/shared";
import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import type { GetReply } from "../calls";
import { DataTable } from "../ui/DataTable";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/layout";

type Entry = GetReply<"/v1/admin/audit">["entries"][number];

const outcomeTones = { done: "success", refused: "danger", started: "amber" } as const;

export function AuditPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [query, setQuery] = useSearchParams();
  const q = query.get("q") ?? "";
  const log = useInfiniteQuery({
    queryKey: ["audit", q],
    queryFn: ({ pageParam }) =>
      unwrap(api.GET("/v1/admin/audit", { params: { query: { q, before: pageParam } } })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next || undefined,
  });
  return (
    <Page title={t("audit.title")} intro={t("audit.intro")}>
      <Card>
        <Filter key={q} initial={q} onSearch={(text) => setQuery({ q: text })} />
        <Loaded query={log}>
          {({ pages }) => <Entries entries={pages.flatMap(({ entries }) => entries)} />}
        </Loaded>
        {log.hasNextPage && (
          <Button variant="default" loading={log.isFetchingNextPage} onClick={() => log.fetchNextPage()}>
            {t("audit.older")}
          </Button>
        )}
      </Card>
    </Page>
  );
}

function Filter({ initial, onSearch }: { initial: string; onSearch(text: string): void }): ReactNode {
  const { t } = useTranslation("admin");
  const [text, setText] = useState(initial);
  return (
    <Form onSubmit={() => onSearch(text.trim())}>
      <Group align="end" gap="xs">
        <TextInput
          flex={1}
          label={t("audit.filter")}
          placeholder={t("audit.filterHint")}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Button type="submit" variant="default">
          {t("audit.search")}
        </Button>
      </Group>
    </Form>
  );
}

function Entries({ entries }: { entries: Entry[] }): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <DataTable
      label={t("audit.title")}
      rows={entries}
      rowKey={({ id }) => id}
      empty={t("audit.none")}
      columns={[
        {
          header: t("audit.action"),
          cell: ({ action, detail, reason }) => (
            <>
              {action}
              <div className="muted wraps">{[detail, reason].filter(Boolean).join(" · ")}</div>
            </>
          ),
        },
        {
          header: t("audit.customer"),
          cell: ({ account_id, account_email }) =>
            account_email ? (
              <Anchor component={Link} href={pathTo("adminAccounts", { q: account_id })} inherit>
                {account_email}
              </Anchor>
            ) : (
              account_id && t("audit.deletedAccount")
            ),
        },
        {
          header: t("audit.by"),
          cell: ({ admin, at, address }) => (
            <>
              {admin}
              <div className="muted">{[formatDateTime(at), address].filter(Boolean).join(" · ")}</div>
            </>
          ),
        },
        {
          header: t("audit.outcome"),
          cell: ({ outcome }) => (
            <Badge variant="light" size="lg" color={outcomeTones[outcome]}>
              {t(`audit.outcomes.${outcome}`)}
            </Badge>
          ),
        },
      ]}
    />
  );
}
