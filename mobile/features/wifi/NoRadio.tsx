import { routes } from "@porchlight/shared";
import WifiOff from "lucide-react-native/icons/wifi-off";
import type { ReactElement } from "react";
import { Card, EmptyState, Page } from "../../ui";
import { t } from "./strings";

/** For someone who follows a link to Wi-Fi on a wired gateway. */
export function NoRadio(): ReactElement {
  return (
    <Page title={t("title")} back={routes.settings} width="narrow">
      <Card>
        <EmptyState icon={WifiOff} tone="neutral" title={t("noRadioTitle")} description={t("noRadio")} />
      </Card>
    </Page>
  );
}
