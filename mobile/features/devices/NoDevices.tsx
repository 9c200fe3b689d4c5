import MonitorSmartphone from "lucide-react-native/icons/monitor-smartphone";
import type { ReactElement } from "react";
import { EmptyState } from "../../ui";
import { t } from "./strings";

export function NoDevices(): ReactElement {
  return <EmptyState icon={MonitorSmartphone} title={t("none")} description={t("noneAbout")} />;
}
