import { routes, unwrap } from "@porchlight/shared";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import CloudOff from "lucide-react-native/icons/cloud-off";
import Gauge from "lucide-react-native/icons/gauge";
import ShieldAlert from "lucide-react-native/icons/shield-alert";
import Smartphone from "lucide-react-native/icons/smartphone";
import type { ReactElement, ReactNode } from "react";
import { Linking } from "react-native";
import { loadPush } from "../../platform/push";
import { site } from "../../platform/site";
import { api } from "../../session";
import { Banner, Card, Loaded, Page, ToggleRow } from "../../ui";
import { useRegistration } from "./registration";
import { t } from "./strings";

const notificationsKey = ["notifications"];

const icons = { "new-device": Smartphone, offline: CloudOff, datacap: Gauge, vpn: ShieldAlert };

export default function NotificationsScreen(): ReactElement {
  const query = useQuery({
    queryKey: notificationsKey,
    queryFn: () => unwrap(api.GET("/v1/client/notify/cfg")),
  });
  return (
    <Page title={t("title")} subtitle={t("subtitle")} back={routes.account} width="narrow">
      <Loaded query={query} failure={t("loadFailed")} rows={4}>
        {({ available, phones, topics }) => (
          <>
            {available ? <Delivery phones={phones} /> : <Banner message={t("unavailable")} />}
            <Card rows>
              {/* A newer server may know more topics. */}
              {topics
                .filter(({ topic }) => topic in icons)
                .map(({ topic, enabled }) => (
                  <ToggleRow
                    key={topic}
                    icon={icons[topic]}
                    title={t(topic)}
                    subtitle={t(`${topic}About`)}
                    value={enabled}
                    save={(on) => unwrap(api.POST("/v1/client/notify/cfg", { body: { topic, enabled: on } }))}
                    options={() => ({ failure: t("saveFailed"), reread: [notificationsKey] })}
                  />
                ))}
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** Says whether pushes reach anyone, and offers what would mend it. */
function Delivery({ phones }: { phones: number }): ReactNode {
  const queries = useQueryClient();
  const { data: permission, isError, refetch } = useRegistration();

  async function allow(): Promise<void> {
    await (await loadPush?.())?.permission(t("channel"), "now");
    await refetch();
    await queries.invalidateQueries({ queryKey: notificationsKey });
  }

  if (!site && !loadPush) return <Banner message={t("notInBuild")} />;
  if (isError)
    return (
      <Banner level="error" message={t("notRegistered")} action={{ label: t("retry"), onPress: allow }} />
    );
  if (permission === "askable" || permission === "refused") {
    const action =
      permission === "askable"
        ? { label: t("allow"), onPress: allow }
        : { label: t("openSettings"), onPress: () => Linking.openSettings() };
    return <Banner level="warning" message={t("notAllowed")} action={action} />;
  }
  if (phones > 0) return <Banner level="success" message={t("phones", { count: phones })} />;
  return site && <Banner message={t("noPhone")} />;
}
