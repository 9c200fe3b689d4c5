import { Button, Group, TextInput } from "@mantine/core";
import { formatNumber, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import { CsvButton } from "../ui/CsvButton";
import { DataTable } from "../ui/DataTable";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/layout";

type Period = { start: string; end: string };

function thisMonth(): Period {
  const now = new Date();
  const first = (monthsAhead: number): string =>
    new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + monthsAhead)).toISOString().slice(0, 10);
  return { start: first(0), end: first(1) };
}

export function CodeReportPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [query, setQuery] = useSearchParams();
  const period = { start: query.get("start") ?? "2025-01-01", end: query.get("end") ?? "2025-02-01" };
  const report = useQuery({
    queryKey: ["codeReport", period],
    queryFn: () => unwrap(api.POST("/v1/admin/codereport", { body: period })),
  });
  return (
    <Page title={t("report.title")} intro={t("report.intro")}>
      <Card>
        <PeriodForm key={period.start + period.end} initial={period} onShow={setQuery} />
      </Card>
      <Loaded query={report} failed={t("report.failed")}>
        {(rows) => (
          <Card
            title={t("report.heading", period)}
            aside={
              <CsvButton
                fileName={`code-report-${period.start}-${period.end}.csv`}
                rows={[
                  ["type", "consumed", "remaining"],
                  ...rows.map((row) => [row.type, row.consumed, row.remaining]),
                ]}
              />
            }
          >
            <DataTable
              label={t("report.title")}
              rows={rows}
              rowKey={({ type }) => type}
              empty={t("report.none")}
              columns={[
                { header: t("codeType"), cell: ({ type }) => t(`codeTypes.${type}`) },
                {
                  header: t("report.consumed"),
                  kind: "number",
                  cell: ({ consumed }) => formatNumber(consumed),
                },
                {
                  header: t("report.remaining"),
                  kind: "number",
                  cell: ({ remaining }) => formatNumber(remaining),
                },
              ]}
            />
          </Card>
        )}
      </Loaded>
    </Page>
  );
}

function PeriodForm({ initial, onShow }: { initial: Period; onShow(period: Period): void }): ReactNode {
  const { t } = useTranslation("admin");
  const [period, setPeriod] = useState(initial);
  return (
    <Form onSubmit={() => onShow(period)}>
      <div className="fields">
        {(["start", "end"] as const).map((edge) => (
          <TextInput
            key={edge}
            type="date"
            label={t(`report.${edge}`)}
            value={period[edge]}
            onChange={(event) => setPeriod({ ...period, [edge]: event.currentTarget.value })}
          />
        ))}
      </div>
      <Group gap="xs">
        <Button type="submit" disabled={!period.start || !period.end}>
          {t("report.submit")}
        </Button>
        <Button variant="default" onClick={() => onShow(thisMonth())}>
          {t("report.thisMonth")}
        </Button>
      </Group>
    </Form>
  );
}
