import { formatNumber } from "@porchlight/shared";
import type { ReactElement } from "react";
import { View } from "react-native";
import { isOnline, type Router, useRouter, useRouters } from "../../session";
import { updateInProgress } from "../../shell/firmwareUpdate";
import { Inline, makeStyles, PorchScene, radius, Stack, space, Text, useLayout } from "../../ui";
import { isPaused, useDevices } from "../devices/devices";
import { bedtimeFigure } from "../profiles/bedtime";
import { useProfiles } from "../profiles/profiles";
import { tunnelState } from "../security/tunnel";
import { t } from "./strings";

function verdictOn(
  router: Router,
  unreachable: boolean,
): "fine" | "vpnDown" | "vpnHolding" | "offline" | "updating" | "unknown" {
  if (unreachable) return "unknown";
  if (updateInProgress(router.fw_status)) return "updating";
  if (!isOnline(router)) return "offline";
  if (tunnelState(router) !== "down") return "fine";
  return router.services["vpn-killswitch"].state ? "vpnHolding" : "vpnDown";
}

/** Answers "is everything fine?" before anything else is read. */
export function StatusHero(): ReactElement {
  const styles = useStyles();
  const { compact } = useLayout();
  const router = useRouter();
  const verdict = verdictOn(router, useRouters().unreachable);
  const devices = useDevices().data;
  const bedtime = bedtimeFigure(useProfiles().data ?? []);
  const live = isOnline(router) && verdict !== "unknown";

  const figures = (
    <Inline wrap align="stretch">
      <Figure
        label={t("online")}
        value={live ? devices?.filter((device) => device.online).length : undefined}
      />
      <Figure label={t("paused")} value={devices?.filter(isPaused).length} amber />
      {bedtime && <Figure {...bedtime} />}
    </Inline>
  );

  return (
    <Stack style={[styles.hero, !compact && styles.roomy]}>
      <Inline>
        <Stack grow gap="xl">
          <Stack gap="xs">
            <Text variant={compact ? "title" : "display"} level={1} color="onNight">
              {t(verdict)}
            </Text>
            <Text variant={compact ? "caption" : "body"} color="onNightMuted">
              {t(`${verdict}About`)}
            </Text>
          </Stack>
          {!compact && figures}
        </Stack>
        <PorchScene width={compact ? 128 : 248} lit={live} />
      </Inline>
      {compact && figures}
    </Stack>
  );
}

function Figure({
  label,
  value,
  amber,
}: {
  label: string;
  value: number | string | undefined;
  amber?: boolean;
}): ReactElement {
  const styles = useStyles();
  return (
    <View style={[styles.figure, typeof value === "string" && styles.wordy]}>
      <Text variant="title" color={amber && value ? "glow" : "onNight"}>
        {typeof value === "number" ? formatNumber(value) : (value ?? "–")}
      </Text>
      <Text variant="micro" color="onNightMuted" numberOfLines={1}>
        {label}
      </Text>
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  hero: { padding: space.lg, borderRadius: radius.xl, backgroundColor: colors.night },
  roomy: { paddingVertical: space.xl, paddingHorizontal: space.xxl },
  figure: {
    flexGrow: 1,
    flexBasis: 68,
    maxWidth: 176,
    paddingVertical: space.sm,
    paddingHorizontal: space.md,
    borderRadius: 16,
    backgroundColor: "rgba(255, 255, 255, 0.08)",
  },
  wordy: { flexBasis: 132 },
}));
