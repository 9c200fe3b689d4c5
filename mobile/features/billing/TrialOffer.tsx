import { unwrap } from "@porchlight/shared";
import Gift from "lucide-react-native/icons/gift";
import type { ReactElement } from "react";
import { api } from "../../session";
import { Button, Card, IconTile, Inline, Stack, Text, useChange, useLayout } from "../../ui";
import { useCatalogue, useStanding } from "./queries";
import { t } from "./strings";

/** Shows only while the router can still have its trial. */
export function TrialOffer({
  routerId,
  onStarted,
}: {
  routerId: string;
  onStarted?(): void;
}): ReactElement | null {
  const offered = useStanding().data?.trial_adapter_ids.includes(routerId);
  const days = useCatalogue().data?.trial_days;
  const change = useChange();
  const { compact } = useLayout();
  if (!offered || !days) return null;

  async function start(): Promise<void> {
    await unwrap(api.POST("/v1/client/chargebee", { body: { operation: "start", id: routerId } }));
    onStarted?.();
  }

  const button = (
    <Button
      label={t("startTrial")}
      busy={change.busy}
      onPress={() => change.run(start, { success: t("trialStarted") })}
    />
  );
  return (
    <Card>
      <Inline gap="lg">
        <IconTile icon={Gift} tone="amber" />
        <Stack grow gap="xs">
          <Text variant="strong">{t("trialTitle", { count: days })}</Text>
          <Text variant="caption">{t("trialDetail")}</Text>
        </Stack>
        {!compact && button}
      </Inline>
      {compact && button}
    </Card>
  );
}
