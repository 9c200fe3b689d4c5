import { Loader } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

export function Waiting(): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="waiting" role="status">
      <Loader aria-hidden />
      {t("pleaseWait")}
    </div>
  );
}
