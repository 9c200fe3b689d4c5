import { pathTo, routes } from "@porchlight/shared";
import Earth from "lucide-react-native/icons/earth";
import type { ReactElement } from "react";
import { useRouter } from "../../session";
import { Button, Card, Inline, Loaded, Row, Rows, Text } from "../../ui";
import { Flag } from "./Flag";
import { iconOf, placeOf, type Service, useServices } from "./services";
import { t } from "./strings";

const mostOnHome = 3;

/** Home's card. A server that has no locations gets none, as there is nothing to offer. */
export function StreamingCard(): ReactElement | null {
  const on = useRouter().services.streamrelocation.state;
  const query = useServices();
  if (query.isPending || query.data?.length === 0) return null;
  return (
    <Card
      rows
      title={t("relocation")}
      action={<Button small variant="quiet" label={t("seeAll")} to={routes.streaming} />}
    >
      <Loaded query={query} failure={t("loadFailed")}>
        {(services) => (
          <Relocated services={on ? services : []} invitation={t(on ? "choose" : "offOnHome")} />
        )}
      </Loaded>
    </Card>
  );
}

function Relocated({ services, invitation }: { services: Service[]; invitation: string }): ReactElement {
  const rows = services.flatMap((service) => {
    const place = placeOf(service);
    if (!place || service.location_caption.length < 2) return [];
    return (
      <Row
        key={service.id}
        icon={iconOf(service)}
        title={service.name}
        subtitle={
          <Inline>
            <Flag country={place.country} />
            <Text variant="caption">{place.caption}</Text>
          </Inline>
        }
        to={pathTo("streamingService", { service: service.key })}
      />
    );
  });
  if (rows.length > 0) return <Rows>{rows.slice(0, mostOnHome)}</Rows>;
  return (
    <Row icon={Earth} tone="neutral" title={invitation} subtitle={t("chooseAbout")} to={routes.streaming} />
  );
}
