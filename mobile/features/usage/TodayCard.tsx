import { formatBytes, formatNumber, routes, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import ChartColumn from "lucide-react-native/icons/chart-column";
import MegaphoneOff from "lucide-react-native/icons/megaphone-off";
import ShieldCheck from "lucide-react-native/icons/shield-check";
import type { ReactElement } from "react";
import { View } from "react-native";
import { api, can, usePollInterval, useRouter } from "../../session";
import { Card, type Icon, IconTile, Inline, Loaded, makeStyles, Row, Stack, space, Text } from "../../ui";
import { t } from "./strings";
import { bytesOf, sum, usagePollMs, useUsage } from "./usage";

const sparkHeight = 16;

/** Home's summary of the day: what was blocked and, with the DATA permission, what was used. */
export function TodayCard(): ReactElement {
  const router = useRouter();
  const styles = useStyles();
  const blocked = useQuery({
    queryKey: ["blocked", router.id],
    queryFn: () => unwrap(api.GET("/v1/adapter/blocked", { params: { query: { id: router.id } } })),
    refetchInterval: usePollInterval(usagePollMs),
  });
  return (
    <Card rows title={t("today")}>
      <Loaded query={blocked} failure={t("loadFailed")} rows={1}>
        {({ ads, threats }) => (
          <Inline wrap gap="lg" style={styles.counts}>
            <Count icon={MegaphoneOff} count={ads} label={t("ads")} />
            <Count icon={ShieldCheck} count={threats} label={t("threats")} />
          </Inline>
        )}
      </Loaded>
      {can(router, "DATA") && <UsageLink id={router.id} />}
    </Card>
  );
}

function Count({ icon, count, label }: { icon: Icon; count: number; label: string }): ReactElement {
  return (
    <Inline gap="md" style={useStyles().count}>
      <IconTile icon={icon} tone={count > 0 ? "primary" : "neutral"} />
      <Stack grow style={{ gap: 0 }}>
        <Text variant="heading">{formatNumber(count)}</Text>
        <Text variant="caption">{label}</Text>
      </Stack>
    </Inline>
  );
}

function UsageLink({ id }: { id: string }): ReactElement {
  const { data: hours } = useUsage({ of: "adapter", id }, "1");
  const styles = useStyles();
  const peak = Math.max(1, ...(hours ?? []).map(bytesOf));
  const summary = hours && (
    <Inline align="flex-end" justify="space-between" style={styles.summary}>
      <Text variant="caption" style={styles.amount}>
        {t("usedToday", { amount: formatBytes(sum(hours, bytesOf)) })}
      </Text>
      <View aria-hidden style={styles.spark}>
        {hours.map((hour) => (
          <View
            key={hour.timestamp}
            style={[
              styles.hour,
              bytesOf(hour) > 0 && styles.busyHour,
              { height: (bytesOf(hour) / peak) * sparkHeight },
            ]}
          />
        ))}
      </View>
    </Inline>
  );
  return <Row icon={ChartColumn} title={t("seeUsage")} subtitle={summary} to={routes.internet} />;
}

const useStyles = makeStyles((colors) => ({
  counts: { paddingHorizontal: space.lg, paddingTop: space.sm, paddingBottom: space.lg },
  count: { flexGrow: 1, flexBasis: 140 },
  summary: { alignSelf: "stretch" },
  amount: { flexShrink: 1 },
  spark: { width: "50%", marginBottom: space.xs, flexDirection: "row", alignItems: "flex-end", gap: 1 },
  hour: { flex: 1, minHeight: 2, borderRadius: 1, backgroundColor: colors.border },
  busyHour: { backgroundColor: colors.primary },
}));
