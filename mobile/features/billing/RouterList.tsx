import { formatDate, routes, unwrap } from "@porchlight/shared";
import FlaskConical from "lucide-react-native/icons/flask-conical";
import Plus from "lucide-react-native/icons/plus";
import RouterIcon from "lucide-react-native/icons/router";
import type { ReactElement } from "react";
import { api, isOnline, type Router, useRouters } from "../../session";
import { Badge, Button, Card, confirm, Inline, Row, Stack, space, Text, ToggleRow } from "../../ui";
import { RouterPlan } from "./RouterPlan";
import { t } from "./strings";

export function RouterList(): ReactElement {
  const { routers } = useRouters();
  return (
    <Stack gap="md">
      <Inline wrap justify="space-between">
        <Text variant="heading" level={2}>
          {t("routers")}
        </Text>
        <Button small variant="quiet" icon={Plus} label={t("addRouter")} to={routes.getConnected} />
      </Inline>
      {routers.map((router) => (
        <Card rows key={router.id}>
          <Row
            icon={RouterIcon}
            title={router.name}
            trailing={
              <Badge
                tone={isOnline(router) ? "success" : "danger"}
                label={t(isOnline(router) ? "online" : "offline")}
              />
            }
          />
          <RouterPlan router={router} />
          <Hardware router={router} />
          <BetaToggle router={router} />
        </Card>
      ))}
    </Stack>
  );
}

function Hardware({ router }: { router: Router }): ReactElement {
  const facts = {
    type: router.hw.model || router.hw.type,
    mac: router.hw.mac,
    firmware: router.fw_status.fw.os.version,
    activated: formatDate(router.registered),
  };
  return (
    <Inline wrap gap="md" align="flex-start" style={{ padding: space.lg }}>
      {Object.entries(facts).map(([name, value]) => (
        <Stack key={name} style={{ flexBasis: "40%", flexGrow: 1, gap: 0 }}>
          <Text variant="caption">{t(name as keyof typeof facts)}</Text>
          <Text selectable>{value}</Text>
        </Stack>
      ))}
    </Inline>
  );
}

function BetaToggle({ router }: { router: Router }): ReactElement {
  const { id, name } = router;
  const online = isOnline(router);

  const ask = (on: boolean): Promise<boolean> =>
    confirm({
      title: t(on ? "betaOnTitle" : "betaOffTitle"),
      description: online
        ? t(on ? "betaOnOnline" : "betaOffOnline", { name })
        : t("betaWhileOffline", { name }),
      confirmLabel: t(on ? "enable" : "disable"),
    });

  return (
    <ToggleRow
      icon={FlaskConical}
      title={t("beta")}
      subtitle={t("betaDetail")}
      value={router.fw_status.release_channel.includes("beta")}
      confirm={ask}
      save={(enabled) => unwrap(api.POST("/v2/adapter/cfg/beta", { body: { adapter: id, enabled } }))}
      options={() => ({ failure: t("betaFailed") })}
    />
  );
}
