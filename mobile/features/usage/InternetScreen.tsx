import { formatBytes, formatDate, routes } from "@porchlight/shared";
import Gauge from "lucide-react-native/icons/gauge";
import type { ReactElement } from "react";
import { type Router, useRouter } from "../../session";
import { Card, Inline, Page, ProgressBar, Row, Stack, space, Text, type Tone } from "../../ui";
import { t } from "./strings";
import { UsagePanel } from "./UsagePanel";
import { bytesOf, formatCap, sum, useUsage } from "./usage";

const warningFraction = 0.8;

export default function InternetScreen(): ReactElement {
  const router = useRouter();
  return (
    <Page title={t("title")} width="wide">
      <Card rows>
        {router.settings.datacap.cap > 0 ? (
          <CapRow router={router} />
        ) : (
          <Row
            icon={Gauge}
            tone="neutral"
            title={t("cap")}
            subtitle={t("capInvitation")}
            to={routes.datacap}
          />
        )}
      </Card>
      <UsagePanel of="adapter" id={router.id} />
    </Page>
  );
}

/** Never terabytes, which would not add up beside a cap in gigabytes. */
const inCapUnits = (bytes: number): string =>
  bytes < 1024 ** 4 ? formatBytes(bytes) : formatCap(Math.round(bytes / 1024 ** 3) * 1024);

function CapRow({ router }: { router: Router }): ReactElement {
  const { cap, cycle_end } = router.settings.datacap;
  const { data: days } = useUsage({ of: "adapter", id: router.id }, "cycle");
  const used = sum(days ?? [], bytesOf);
  const limit = cap * 1024 ** 2;
  const tone: Tone = used >= limit ? "danger" : used >= limit * warningFraction ? "amber" : "primary";
  const balance = t(used > limit ? "capOver" : "capLeft", { amount: inCapUnits(Math.abs(limit - used)) });
  return (
    <Row
      icon={Gauge}
      tone={tone}
      title={t("cap")}
      to={routes.datacap}
      subtitle={
        <Stack gap="sm" style={{ alignSelf: "stretch", paddingBottom: space.xs }}>
          <Text variant="caption">
            {days ? t("capUsed", { used: inCapUnits(used), cap: formatCap(cap) }) : formatCap(cap)}
          </Text>
          <ProgressBar label={t("current_cycle")} fraction={used / limit} tone={tone} />
          <Inline wrap justify="space-between">
            <Text variant="label" color={tone === "primary" ? "ink" : tone}>
              {days && balance}
            </Text>
            <Text variant="caption">{t("capResets", { date: formatDate(cycle_end, router.timezone) })}</Text>
          </Inline>
        </Stack>
      }
    />
  );
}
