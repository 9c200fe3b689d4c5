import { type ReactElement, useState } from "react";
import { useRouter } from "../../session";
import { Card } from "../../ui";
import { ServiceToggle } from "./ServiceToggle";
import { t } from "./strings";

const filters = ["malware", "adblocking"] as const;

/** The filters that outlive a plan, so that they can be switched off from behind the lock. */
export function LapsedFilters(): ReactElement | null {
  const { services } = useRouter();
  // A row stays after it is switched off, to say Done!.
  const [shown] = useState(filters.filter((service) => services[service].state));
  if (shown.length === 0) return null;
  return (
    <Card rows title={t("stillOn")} subtitle={t("stillOnAbout")}>
      {shown.map((service) => (
        <ServiceToggle
          key={service}
          service={service}
          disabled={!services[service].state && t("needsPlan")}
        />
      ))}
    </Card>
  );
}
