import { routes } from "@porchlight/shared";
import Server from "lucide-react-native/icons/server";
import Shield from "lucide-react-native/icons/shield";
import ShieldCheck from "lucide-react-native/icons/shield-check";
import ShieldEllipsis from "lucide-react-native/icons/shield-ellipsis";
import ShieldOff from "lucide-react-native/icons/shield-off";
import ShieldX from "lucide-react-native/icons/shield-x";
import type { ReactElement } from "react";
import { useOfflineReason, useRouter } from "../../session";
import {
  Banner,
  Button,
  Card,
  type Icon,
  IconTile,
  Inline,
  Row,
  Stack,
  space,
  Text,
  type Tone,
} from "../../ui";
import { needsUpgrade, useProviders } from "./providers";
import { ServiceToggle } from "./ServiceToggle";
import { t } from "./strings";
import { connectionOf, type TunnelState, tunnelState } from "./tunnel";

const looks: Record<TunnelState | "none" | "unknown", { icon: Icon; tone: Tone }> = {
  none: { icon: Shield, tone: "primary" },
  off: { icon: ShieldOff, tone: "neutral" },
  connecting: { icon: ShieldEllipsis, tone: "primary" },
  up: { icon: ShieldCheck, tone: "success" },
  down: { icon: ShieldX, tone: "danger" },
  unknown: { icon: ShieldEllipsis, tone: "neutral" },
};

export function VpnCard(): ReactElement {
  const router = useRouter();
  const [choice] = router.settings.vpn;
  const provider = useProviders().data?.find((offered) => offered.provider === choice?.provider);
  const place = choice && (choice.country_name || router.credentials[choice.provider]?.server);
  const obstacle = !choice ? t("needsProvider") : needsUpgrade(router, choice.provider) && t("needsUpgrade");
  return (
    <Card rows>
      <TunnelStatus />
      <ServiceToggle service="vpn" disabled={obstacle} />
      {choice && (
        <Row
          icon={Server}
          title={t("provider")}
          subtitle={provider && place ? t("providerIn", { provider: provider.group_name, place }) : place}
          to={routes.securityVpn}
        />
      )}
      <ServiceToggle service="vpn-killswitch" />
    </Card>
  );
}

function TunnelStatus(): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const [choice] = router.settings.vpn;
  const connection = connectionOf(router);
  const state = !choice ? "none" : offline && router.services.vpn.state ? "unknown" : tunnelState(router);
  const held = state === "down" && router.services["vpn-killswitch"].state;
  const server = connection?.connected_to.replace(/:\d+$/, "");
  return (
    <Stack style={{ padding: space.lg }}>
      <Inline gap="lg" aria-live="polite">
        <IconTile {...looks[state]} size={56} />
        <Stack grow gap="xs">
          <Text variant="heading" level={2}>
            {t(state)}
          </Text>
          <Text variant="caption">
            {t(held ? "downHeldAbout" : `${state}About`, { server: server ?? "" })}
          </Text>
        </Stack>
      </Inline>
      {state === "down" && connection?.error && <Banner level="error" message={connection.error} />}
      {state === "none" && (
        <Inline>
          <Button label={t("setUp")} to={routes.securityVpn} />
        </Inline>
      )}
    </Stack>
  );
}
