import { pathTo, routes } from "@porchlight/shared";
import Pencil from "lucide-react-native/icons/pencil";
import QrCode from "lucide-react-native/icons/qr-code";
import type { ReactElement } from "react";
import { hasWifi, useRouter } from "../../session";
import { Card, Page, Row } from "../../ui";
import { NetworkToggle } from "./NetworkToggle";
import { NoRadio } from "./NoRadio";
import { allNetworks, settingsOf } from "./networks";
import { t } from "./strings";

export default function PrimaryNetworkScreen(): ReactElement {
  const router = useRouter();
  if (!hasWifi(router)) return <NoRadio />;
  return (
    <Page title={t("title")} subtitle={t("subtitle")}>
      {allNetworks(router).map((network) => {
        const { ssid } = settingsOf(router, network);
        const guest = network === "guest";
        return (
          <Card key={network} rows>
            <NetworkToggle network={network} />
            <Row
              icon={guest ? QrCode : Pencil}
              tone="neutral"
              title={ssid || t("notSetUp")}
              subtitle={t(ssid === "" ? "setUp" : guest ? "editGuest" : "edit")}
              to={guest ? routes.settingsGuestNetwork : pathTo("settingsEditNetwork", { network })}
            />
          </Card>
        );
      })}
    </Page>
  );
}
