import { formatBytes, formatNumber } from "@porchlight/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import TrendingDown from "lucide-react-native/icons/trending-down";
import TrendingUp from "lucide-react-native/icons/trending-up";
import type { ReactElement } from "react";
import { useParams, useSetParams } from "../../navigation";
import { isOnline, usePollInterval, useRouter } from "../../session";
import {
  Badge,
  Banner,
  Card,
  Columns,
  Inline,
  Loaded,
  makeStyles,
  Segments,
  Stack,
  space,
  Text,
} from "../../ui";
import { changeInPercent, type Periods } from "./chartModel";
import { DeviceShares } from "./DeviceShares";
import { t } from "./strings";
import { UsageChart } from "./UsageChart";
import { bytesOf, readUsage, type Span, type Subject, sum, usagePollMs } from "./usage";

export default function UsageReport(subject: Subject): ReactElement {
  const router = useRouter();
  const params = useParams();
  const setParams = useSetParams();
  const hasCycle = subject.of === "adapter" && router.settings.datacap.cap > 0;
  const spans: Span[] = hasCycle ? ["1", "7", "30", "cycle"] : ["1", "7", "30"];
  const span = spans.find((offered) => offered === params.span) ?? "1";
  const query = useQuery({
    queryKey: ["usage", subject.id, span, "with previous"],
    async queryFn(): Promise<Periods> {
      const [current, previous] = await Promise.all([
        readUsage(subject, span),
        readUsage(subject, span, true),
      ]);
      return { span, current, previous };
    },
    placeholderData: keepPreviousData,
    refetchInterval: usePollInterval(usagePollMs),
  });

  const chart = (
    <Card>
      <Segments
        label={t("period")}
        options={spans.map((value) => ({ value, label: t(`span_${value}`) }))}
        value={span}
        onChange={(chosen) => setParams({ span: chosen })}
      />
      {!isOnline(router) && <Banner message={t("routerAway")} />}
      <Loaded query={query} failure={t("loadFailed")} rows={6}>
        {(periods) => (
          <>
            <Headline periods={periods} />
            <UsageChart key={periods.span} periods={periods} />
            <Totals periods={periods} />
          </>
        )}
      </Loaded>
    </Card>
  );
  const shares = subject.of !== "device" && <DeviceShares id={subject.id} span={span} />;
  if (subject.of === "adapter") return <Columns main={chart} side={shares} />;
  return (
    <Stack>
      {chart}
      {shares}
    </Stack>
  );
}

function Headline({ periods }: { periods: Periods }): ReactElement {
  const change = changeInPercent(periods);
  const percent = formatNumber(Math.abs(change ?? 0), 2);
  return (
    <Stack gap="xs">
      <Inline wrap gap="md">
        <Text variant="display">{formatBytes(sum(periods.current, bytesOf))}</Text>
        {change === 0 && <Badge label={t("same")} />}
        {change !== undefined && change > 0 && (
          <Badge tone="danger" icon={TrendingUp} label={t("more", { percent })} />
        )}
        {change !== undefined && change < 0 && (
          <Badge tone="success" icon={TrendingDown} label={t("less", { percent })} />
        )}
      </Inline>
      <Text variant="caption">
        {t(change === undefined ? "nothingToCompare" : `against_${periods.span}`)}
      </Text>
    </Stack>
  );
}

function Totals({ periods: { current } }: { periods: Periods }): ReactElement {
  const styles = useStyles();
  const totals = {
    downloaded: formatBytes(sum(current, ({ rx }) => rx)),
    uploaded: formatBytes(sum(current, ({ tx }) => tx)),
    ads: formatNumber(sum(current, ({ ads }) => ads)),
    threats: formatNumber(sum(current, ({ threats }) => threats)),
  };
  return (
    <Inline wrap gap="md" align="flex-start" style={styles.totals}>
      {(Object.keys(totals) as (keyof typeof totals)[]).map((name) => (
        <Stack key={name} gap="xs" style={styles.total}>
          <Text variant="caption">{t(name)}</Text>
          <Text variant="strong">{totals[name]}</Text>
        </Stack>
      ))}
    </Inline>
  );
}

const useStyles = makeStyles((colors) => ({
  totals: { borderTopWidth: 1, borderColor: colors.border, paddingTop: space.lg },
  total: { flexGrow: 1, flexBasis: 120 },
}));
