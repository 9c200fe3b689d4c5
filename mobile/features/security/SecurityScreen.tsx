import type { ReactElement } from "react";
import { Card, Columns, Page } from "../../ui";
import { ServiceToggle } from "./ServiceToggle";
import { SpeedCard } from "./SpeedCard";
import { t } from "./strings";
import { VpnCard } from "./VpnCard";

export default function SecurityScreen(): ReactElement {
  return (
    <Page title={t("title")} subtitle={t("subtitle")} width="wide">
      <Columns
        main={
          <>
            <VpnCard />
            <Card rows title={t("blocking")}>
              <ServiceToggle service="malware" />
              <ServiceToggle service="adblocking" />
            </Card>
          </>
        }
        side={<SpeedCard />}
      />
    </Page>
  );
}
