import { routes, unwrap } from "@porchlight/shared";
import Earth from "lucide-react-native/icons/earth";
import Lightbulb from "lucide-react-native/icons/lightbulb";
import MapPinOff from "lucide-react-native/icons/map-pin-off";
import type { ReactElement } from "react";
import { useParams } from "../../navigation";
import { api, routersKey, useOfflineReason, useRouter } from "../../session";
import { Banner, Card, EmptyState, Loaded, Page, ToggleRow } from "../../ui";
import { ServiceChoice } from "./ServiceChoice";
import { type Service, useServices } from "./services";
import { t } from "./strings";

/** All the services, or the one that the address names by its key or its id. */
export default function StreamingScreen(): ReactElement {
  const wanted = useParams().service?.toLowerCase();
  const query = useServices();
  const single = query.data?.find(({ id, key }) => key === wanted || id === wanted);
  return (
    <Page
      title={single?.name ?? t("title")}
      subtitle={single ? undefined : t("subtitle")}
      back={single && routes.streaming}
    >
      <Card rows>
        <RelocationToggle />
      </Card>
      <Loaded query={query} failure={t("loadFailed")} rows={5}>
        {(services) => (
          <Services services={single ? [single] : services} missed={Boolean(wanted && !single)} />
        )}
      </Loaded>
    </Page>
  );
}

function RelocationToggle(): ReactElement {
  const { id, services } = useRouter();
  return (
    <ToggleRow
      icon={Earth}
      title={t("relocation")}
      subtitle={t("relocationAbout")}
      value={services.streamrelocation.state}
      disabled={useOfflineReason()}
      save={(state) =>
        unwrap(api.POST("/v1/adapter/cfg/service", { body: { id, service: "streamrelocation", state } }))
      }
      options={(on) => ({
        success: t(on ? "enabled" : "disabled"),
        failure: t(on ? "enableFailed" : "disableFailed"),
        reread: [routersKey],
      })}
    />
  );
}

function Services({ services, missed }: { services: Service[]; missed: boolean }): ReactElement {
  const on = useRouter().services.streamrelocation.state;
  if (services.length === 0) {
    return (
      <Card>
        <EmptyState
          icon={MapPinOff}
          tone="neutral"
          title={t("noServices")}
          description={t("noServicesWhy")}
        />
      </Card>
    );
  }
  return (
    <>
      {missed && <Banner level="warning" message={t("noSuchService")} />}
      {on ? <Banner icon={Lightbulb} message={t("tip")} /> : <Banner message={t("isOff")} />}
      <Group kind="portable" services={services.filter(({ portable }) => portable)} />
      <Group kind="nonPortable" services={services.filter(({ portable }) => !portable)} />
    </>
  );
}

function Group({
  kind,
  services,
}: {
  kind: "portable" | "nonPortable";
  services: Service[];
}): ReactElement | null {
  if (services.length === 0) return null;
  return (
    <Card rows title={t(kind)} subtitle={t(`${kind}About`)}>
      {services.map((service) => (
        <ServiceChoice key={service.id} service={service} />
      ))}
    </Card>
  );
}
