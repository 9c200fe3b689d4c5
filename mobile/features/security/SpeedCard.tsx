import { ApiError, formatNumber, formatRelative, unwrap } from "@porchlight/shared";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { View } from "react-native";
import { api, type Reply, useOfflineReason, useRouter } from "../../session";
import { Button, Card, Inline, Loaded, makeStyles, Rows, radius, Stack, space, Text, toast } from "../../ui";
import { t } from "./strings";
import { tunnelState } from "./tunnel";

type SpeedTest = Reply<"/v1/adapter/speedtest">[number];

const lines = ["ISP", "VPN"] as const;

export function SpeedCard(): ReactElement {
  const router = useRouter();
  const { id } = router;
  const offline = useOfflineReason();
  const queries = useQueryClient();
  const queryKey = ["speedTests", id];
  const results = useQuery({
    queryKey,
    queryFn: () => unwrap(api.GET("/v1/adapter/speedtest", { params: { query: { id } } })),
  });
  const test = useMutation({
    mutationFn: (type: SpeedTest["type"]) =>
      unwrap(api.POST("/v1/adapter/speedtest", { body: { id, type } })),
    onSuccess: () => queries.invalidateQueries({ queryKey }).then(() => toast.success(t("speedDone"))),
    onError: (error) =>
      toast.error(t("speedFailed"), { description: error instanceof ApiError ? error.message : undefined }),
  });

  function obstacleTo(line: SpeedTest["type"]): string | undefined {
    if (line === "VPN" && tunnelState(router) !== "up") return offline ?? t("needsTunnel");
    return offline ?? (test.isPending ? t("otherRunning") : undefined);
  }

  return (
    <Card rows title={t("speed")} subtitle={t("speedAbout")}>
      <Loaded query={results} failure={t("speedLoadFailed")} rows={2}>
        {(tests) => (
          <Rows>
            {lines.map((line) => (
              <Line
                key={line}
                line={line}
                last={tests.find(({ type }) => type === line)}
                running={test.isPending && test.variables === line}
                disabled={obstacleTo(line)}
                onRun={() => test.mutate(line)}
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}

function ageOf(test: SpeedTest | undefined): string {
  if (!test) return t("neverTested");
  const recent = Date.now() / 1000 - test.last_run < 60;
  return recent ? t("testedJustNow") : t("testedAt", { when: formatRelative(test.last_run) });
}

interface LineProps {
  line: SpeedTest["type"];
  last: SpeedTest | undefined;
  running: boolean;
  disabled: string | undefined;
  onRun(): void;
}

function Line({ line, last, running, disabled, onRun }: LineProps): ReactElement {
  return (
    <Stack gap="md" role="group" aria-label={t(line)} style={{ padding: space.lg }}>
      <Inline>
        <Stack grow gap="xs">
          <Text variant="strong">{t(line)}</Text>
          <Text variant="caption" aria-live="polite">
            {running ? t("measuring") : ageOf(last)}
          </Text>
        </Stack>
        <Button
          small
          variant="secondary"
          label={t("run")}
          aria-label={t("runFor", { line: t(line) })}
          busy={running}
          disabled={disabled}
          onPress={onRun}
        />
      </Inline>
      {last && (
        <Inline wrap align="stretch">
          <Figure label={t("download")} value={last.download} unit={t("mbps")} />
          <Figure label={t("upload")} value={last.upload} unit={t("mbps")} />
          <Figure label={t("ping")} value={last.ping} unit={t("ms")} />
        </Inline>
      )}
    </Stack>
  );
}

function Figure({ label, value, unit }: { label: string; value: number; unit: string }): ReactElement {
  return (
    <View style={useStyles().figure}>
      <Text variant="micro" color="inkMuted">
        {label}
      </Text>
      <Text variant="heading">
        {formatNumber(value, value < 10 ? 1 : 0)} <Text variant="caption">{unit}</Text>
      </Text>
    </View>
  );
}

const useStyles = makeStyles((colors) => ({
  figure: {
    flexGrow: 1,
    flexBasis: 88,
    paddingVertical: space.sm,
    paddingHorizontal: space.md,
    borderRadius: radius.md,
    backgroundColor: colors.surfaceMuted,
  },
}));
