import { pathTo, routes } from "@porchlight/shared";
import Mail from "lucide-react-native/icons/mail";
import Power from "lucide-react-native/icons/power";
import Users from "lucide-react-native/icons/users-round";
import Wifi from "lucide-react-native/icons/wifi";
import Wrench from "lucide-react-native/icons/wrench";
import type { ReactElement } from "react";
import { hasWifi, syncOf, useRouter, useSession } from "../../session";
import { Banner, Card, Disclosure, Page, Row } from "../../ui";
import { RemoveRouterRow } from "../privacy/RemoveRouterRow";
import { NotificationsRow } from "../push/NotificationsRow";
import { allNetworks, settingsOf, summarize } from "../wifi/networks";
import { t as wifiText } from "../wifi/strings";
import { RestartButton } from "./RestartButton";
import { NameRow, StatusRow, TimeZoneRow } from "./routerRows";
import { t } from "./strings";

export default function SettingsScreen(): ReactElement {
  const router = useRouter();
  const session = useSession();
  const refusals = syncOf(router).flatMap(({ rejection }) => rejection || []);
  return (
    <Page title={t("title")} back={routes.home}>
      {[...new Set(refusals)].map((reason) => (
        <Banner key={reason} level="warning" message={t("lastRefusal", { reason })} />
      ))}
      {router.notices.map((notice) => (
        <Banner key={notice} message={notice} />
      ))}
      <Card rows title={t("router")}>
        <NameRow router={router} />
        <TimeZoneRow router={router} />
      </Card>
      {hasWifi(router) && (
        <Card rows title={t("wifi")}>
          {allNetworks(router).map((network) => (
            <Row
              key={network}
              icon={network === "guest" ? Users : Wifi}
              title={wifiText(network)}
              subtitle={summarize(settingsOf(router, network))}
              to={
                network === "guest" ? routes.settingsGuestNetwork : pathTo("settingsEditNetwork", { network })
              }
            />
          ))}
        </Card>
      )}
      <Card rows title={t("account")}>
        <Row icon={Mail} title={t("email")} subtitle={session?.email} to={routes.settingsEmail} />
        <NotificationsRow />
      </Card>
      <Disclosure icon={Wrench} title={t("advanced")} subtitle={t("advancedAbout")}>
        <Row
          icon={Power}
          tone="neutral"
          title={t("restartRouter")}
          subtitle={t("restartAbout")}
          trailing={<RestartButton />}
        />
        <StatusRow router={router} />
        <Row title={t("model")} value={router.hw.model} />
        <Row title={t("firmware")} value={router.fw_status.fw.os.version} />
        <Row title={t("mac")} value={router.hw.mac} />
        <RemoveRouterRow />
      </Disclosure>
    </Page>
  );
}
