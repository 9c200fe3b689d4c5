import { Button } from "@mantine/core";
import { type CsvCell, toCsv } from "@porchlight/shared";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

export function CsvButton({ fileName, rows }: { fileName: string; rows: CsvCell[][] }): ReactNode {
  const { t } = useTranslation("admin");
  function download(): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([toCsv(rows)], { type: "text/csv" }));
    link.download = fileName;
    link.click();
    URL.revokeObjectURL(link.href);
  }
  return (
    <Button variant="default" leftSection={<Download size={18} aria-hidden />} onClick={download}>
      {t("downloadCsv")}
    </Button>
  );
}
