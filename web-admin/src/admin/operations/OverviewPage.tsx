import { Progress, Stack } from "@mantine/core";
import { formatNumber, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import type { GetReply } from "../calls";
import { DataTable } from "../ui/DataTable";
import { Loaded } from "../ui/Loaded";
import { Card, Empty, Page } from "../ui/layout";
import { Moment } from "../ui/Moment";

type Overview = GetReply<"/v1/admin/overview">;

export function OverviewPage(): ReactNode {
  const { t } = useTranslation("admin");
  const overview = useQuery({
    queryKey: ["overview"],
    queryFn: () => unwrap(api.GET("/v1/admin/overview")),
    refetchInterval: 30_000,
  });
  return (
    <Page title={t("overview.title")} intro={t("overview.intro")}>
      <Loaded query={overview}>{(data) => <Fleet overview={data} />}</Loaded>
    </Page>
  );
}

function Fleet({ overview }: { overview: Overview }): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <>
      <dl className="figures">
        {(["accounts", "online", "offline", "unclaimed"] as const).map((figure) => (
          <div key={figure} className="card">
            <dt>{t(`overview.${figure}`)}</dt>
            <dd>{formatNumber(overview[figure])}</dd>
          </div>
        ))}
      </dl>
      <div className="columns">
        <Card title={t("overview.versions")}>
          <Shares tallies={overview.versions} />
        </Card>
        <Card title={t("overview.plans")}>
          {overview.billing ? (
            <Shares tallies={overview.plans} unnamed={t("router.free")} />
          ) : (
            <Empty>{t("overview.billingOff")}</Empty>
          )}
        </Card>
      </div>
      <Card title={t("overview.stock")}>
        <DataTable
          label={t("overview.stock")}
          rows={overview.code_stock}
          rowKey={({ type }) => type}
          empty={t("report.none")}
          columns={[
            { header: t("codeType"), cell: ({ type }) => t(`codeTypes.${type}`) },
            {
              header: t("report.remaining"),
              kind: "number",
              cell: ({ remaining }) => formatNumber(remaining),
            },
            { header: t("report.owed"), kind: "number", cell: ({ owed }) => formatNumber(owed) },
          ]}
        />
      </Card>
      <Card title={t("overview.jobs")} intro={t("overview.jobsIntro")}>
        <DataTable
          label={t("overview.jobs")}
          rows={overview.failed_jobs}
          rowKey={({ id }) => String(id)}
          empty={t("overview.noJobs")}
          columns={[
            { header: t("overview.job"), cell: ({ kind }) => kind },
            { header: t("overview.lastTry"), cell: ({ at }) => <Moment at={at} /> },
            {
              header: t("status"),
              cell: ({ retrying, attempts }) =>
                t(retrying ? "overview.retrying" : "overview.gaveUp", { count: attempts }),
            },
            { header: t("overview.error"), cell: ({ error }) => <code>{error}</code> },
          ]}
        />
      </Card>
    </>
  );
}

function Shares({ tallies, unnamed }: { tallies: Overview["versions"]; unnamed?: string }): ReactNode {
  const { t } = useTranslation("admin");
  const total = tallies.reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return <Empty>{t("overview.noRouters")}</Empty>;
  return (
    <Stack gap="sm">
      {tallies.map(({ name, count }) => (
        <div key={name}>
          <div className="heading">
            <span>{name || unnamed || t("overview.unknown")}</span>
            <span className="muted">{t("overview.routers", { count })}</span>
          </div>
          <Progress mt={4} value={(100 * count) / total} aria-hidden />
        </div>
      ))}
    </Stack>
  );
}
