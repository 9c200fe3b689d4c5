import { formatBytes, pathTo, unwrap } from "@porchlight/shared";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import ChartColumn from "lucide-react-native/icons/chart-column";
import { type ReactElement, useState } from "react";
import { View } from "react-native";
import { api, can, type Reply, usePollInterval, useRouter } from "../../session";
import { Card, EmptyState, Inline, Loaded, ProgressBar, Row, Rows, space, Text } from "../../ui";
import { t } from "./strings";
import { bytesOf, type Span, sum, usagePollMs } from "./usage";

const shownAtFirst = 12;

type Share = Reply<"/v1/adapter/usage/devices">[number];

/** The devices of a router or a profile, the heaviest user first. */
export function DeviceShares({ id, span }: { id: string; span: Span }): ReactElement {
  const [showAll, setShowAll] = useState(false);
  const query = useQuery({
    queryKey: ["usage", id, span, "by device"],
    queryFn: () => unwrap(api.GET("/v1/adapter/usage/devices", { params: { query: { id, span } } })),
    placeholderData: keepPreviousData,
    refetchInterval: usePollInterval(usagePollMs),
  });
  const total = sum(query.data ?? [], bytesOf);
  return (
    <Card rows title={t("byDevice")}>
      <Loaded query={query} failure={t("loadFailed")}>
        {(shares) => (
          <Rows>
            {shares.slice(0, showAll ? undefined : shownAtFirst).map((share) => (
              <ShareRow key={share.id} share={share} total={total} span={span} />
            ))}
            {shares.length > shownAtFirst && (
              <Row
                title={t("showAll", { count: shares.length })}
                expanded={showAll}
                onPress={() => setShowAll(!showAll)}
              />
            )}
            {shares.length === 0 && (
              <EmptyState
                icon={ChartColumn}
                tone="neutral"
                title={t("noUsage")}
                description={t("noUsageAbout")}
              />
            )}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}

function ShareRow({ share, total, span }: { share: Share; total: number; span: Span }): ReactElement {
  const opens = can(useRouter(), "DEVICES") && share.id !== "";
  const name = share.id ? share.name || t("unnamed") : t("others");
  const query = { deviceId: share.id, tab: "usage", ...((span === "7" || span === "30") && { span }) };
  return (
    <Row
      title={name}
      to={opens ? pathTo("device", query) : undefined}
      subtitle={
        <Inline gap="md" style={{ alignSelf: "stretch", paddingRight: opens ? 0 : space.xxl - 2 }}>
          <View style={{ flex: 1 }}>
            <ProgressBar label={t("shareOf", { name })} fraction={bytesOf(share) / total} />
          </View>
          <Text variant="caption" style={{ minWidth: 60, textAlign: "right" }}>
            {formatBytes(bytesOf(share))}
          </Text>
        </Inline>
      }
    />
  );
}
