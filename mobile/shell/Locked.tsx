import { pathTo, routes } from "@porchlight/shared";
import Lock from "lucide-react-native/icons/lock";
import type { ReactElement } from "react";
import { LapsedFilters } from "../features/security/LapsedFilters";
import { type Permission, useRouter } from "../session";
import { Badge, Button, Card, IconTile, Page, Stack, space, Text } from "../ui";
import { sections } from "./sections";
import { t } from "./strings";

/** Stands in for a screen that the router's plan does not include, and says what would unlock it. */
export function Locked({ permission }: { permission: Permission }): ReactElement {
  const { id: adapterId, subscribed } = useRouter();
  const section = sections.find(({ needs }) => needs === permission);
  const feature = t(`feature${permission}`);
  return (
    <Page title={section ? t(section.name) : feature} width="narrow">
      <Card>
        <Stack align="center" style={{ paddingVertical: space.xl }}>
          <IconTile icon={section?.icon ?? Lock} size={72} />
          <Badge icon={Lock} label={t(subscribed ? "notIncluded" : "subscribeTitle")} />
          <Text variant="heading" level={2} center>
            {t(`benefit${permission}`)}
          </Text>
          <Text color="inkMuted" center>
            {t(subscribed ? "notIncludedReason" : "subscribeReason", { feature })}
          </Text>
        </Stack>
        {subscribed ? (
          <Button label={t("upgrade")} to={pathTo("accountUpgrade", { adapterId })} />
        ) : (
          <Stack gap="sm">
            <Button label={t("subscribe")} to={pathTo("accountSubscribe", { adapterId, permission })} />
            <Button variant="quiet" label={t("redeem")} to={routes.redemption} />
          </Stack>
        )}
      </Card>
      {permission === "VPN" && <LapsedFilters />}
    </Page>
  );
}
