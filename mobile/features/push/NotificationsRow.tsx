import { routes } from "@porchlight/shared";
import Bell from "lucide-react-native/icons/bell";
import type { ReactElement } from "react";
import { Row } from "../../ui";
import { t } from "./strings";

export function NotificationsRow(): ReactElement {
  return <Row icon={Bell} title={t("title")} subtitle={t("about")} to={routes.accountNotifications} />;
}
