import { Progress, Text } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import type { GetReply } from "../calls";
import { DataTable } from "../ui/DataTable";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Card } from "../ui/layout";
import { Moment } from "../ui/Moment";

type Mailing = GetReply<"/v1/admin/mailings">[number];

export function Mailings(): ReactNode {
  const { t } = useTranslation("admin");
  const mailings = useQuery({
    queryKey: ["mailings"],
    queryFn: () => unwrap(api.GET("/v1/admin/mailings")),
    refetchInterval: ({ state }) => (state.data?.some(({ pending }) => pending > 0) ? 1500 : false),
  });
  return (
    <Card title={t("mailings.title")}>
      <Loaded query={mailings}>
        {(rows) => (
          <DataTable
            label={t("mailings.title")}
            rows={rows}
            rowKey={({ id }) => id}
            empty={t("mailings.none")}
            columns={[
              { header: t("template.subject"), cell: ({ subject }) => subject },
              {
                header: t("mailings.to"),
                cell: ({ newsletter }) => t(newsletter ? "mailings.newsletter" : "mailings.list"),
              },
              { header: t("mailings.started"), cell: ({ created }) => <Moment at={created} /> },
              { header: t("mailings.progress"), cell: (mailing) => <MailingProgress mailing={mailing} /> },
              {
                header: t("actions"),
                kind: "actions",
                cell: (mailing) => mailing.pending > 0 && <StopButton mailing={mailing} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}

function MailingProgress({
  mailing: { total, pending, sent, failed, skipped, last_error },
}: {
  mailing: Mailing;
}): ReactNode {
  const { t } = useTranslation("admin");
  const parts = [
    t("mailings.sent", { sent, total }),
    failed > 0 && t("mailings.failed", { failed }),
    skipped > 0 && t("mailings.skipped", { skipped }),
  ];
  return (
    <>
      {parts.filter(Boolean).join(", ")}
      {pending > 0 && (
        <Progress mt={4} value={(100 * (total - pending)) / total} aria-label={t("mailings.progress")} />
      )}
      {last_error && <div className="muted wraps">{last_error}</div>}
    </>
  );
}

function StopButton({ mailing: { id, subject } }: { mailing: Mailing }): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <DialogButton
      label={t("mailings.stop")}
      title={t("mailings.stopTitle", { subject })}
      variant="subtle"
      color="danger"
      px="sm"
    >
      <DialogForm
        submit={t("mailings.stop")}
        run={() => unwrap(api.POST("/v1/admin/stopmailing", { body: { id } }))}
        done={t("mailings.stopped")}
        failed={t("mailings.stopFailed")}
        danger
      >
        <Text>{t("mailings.stopBody")}</Text>
      </DialogForm>
    </DialogButton>
  );
}
