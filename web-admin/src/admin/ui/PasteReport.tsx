import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Notice } from "../../ui/Notice";
import type { PostReply } from "../calls";
import { DataTable } from "./DataTable";

type Report = Pick<PostReply<"/v1/admin/bulkemail">, "added" | "skipped" | "invalid" | "left_out">;

/** What became of a pasted list. */
export function PasteReport({
  report: { added, skipped, invalid, left_out },
}: {
  report: Report;
}): ReactNode {
  const { t } = useTranslation("admin");
  return (
    <Stack>
      <Notice tone={invalid > 0 || added === 0 ? "amber" : "success"}>
        {t("paste.summary", { added, skipped, invalid })}
      </Notice>
      {left_out.length > 0 && (
        <DataTable
          label={t("paste.leftOut")}
          rows={left_out.map((entry, index) => ({ ...entry, index }))}
          rowKey={({ index }) => String(index)}
          empty=""
          columns={[
            { header: t("paste.leftOut"), cell: ({ value }) => <code>{value}</code> },
            { header: t("paste.reason"), cell: ({ reason }) => reason },
          ]}
        />
      )}
      {skipped + invalid > left_out.length && t("paste.more", { count: skipped + invalid - left_out.length })}
    </Stack>
  );
}
