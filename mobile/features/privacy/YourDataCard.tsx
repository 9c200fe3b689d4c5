import { routes } from "@porchlight/shared";
import Trash from "lucide-react-native/icons/trash";
import type { ReactElement } from "react";
import { Card, Row } from "../../ui";
import { DownloadRow } from "./DownloadRow";
import { useInPersonOnly } from "./inPerson";
import { t } from "./strings";

export function YourDataCard(): ReactElement {
  return (
    <Card rows title={t("title")} subtitle={t("promise")}>
      <DownloadRow />
      <Row
        icon={Trash}
        tone="danger"
        title={t("deleteAccount")}
        subtitle={t("deleteAbout")}
        to={routes.accountDelete}
        disabled={useInPersonOnly()}
      />
    </Card>
  );
}
