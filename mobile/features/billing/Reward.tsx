import { unwrap } from "@porchlight/shared";
import Gift from "lucide-react-native/icons/gift";
import { type ReactElement, useState } from "react";
import { api, useRouter } from "../../session";
import { Banner, Button, Card, IconTile, Inline, Stack, Text, useChange } from "../../ui";
import { toastDuration } from "./news";
import { type Codes, useCodes } from "./queries";
import { t } from "./strings";

interface ClaimButtonProps {
  reward: Codes["unclaimed_codes"][number];
  label: string;
  small?: boolean;
  onClaimed?(): void;
}

export function ClaimButton({ reward, onClaimed, ...button }: ClaimButtonProps): ReactElement {
  const change = useChange();

  async function claim(): Promise<void> {
    const body = { adapter_id: reward.adapter_id, code_type: reward.code_types[0] ?? "" };
    await unwrap(api.POST("/v1/subscription/claim-code", { body }));
    onClaimed?.();
  }

  return (
    <Button
      {...button}
      variant="secondary"
      busy={change.busy}
      onPress={() => change.run(claim, { success: t("code_claimed"), toastDuration })}
    />
  );
}

/** For the end of onboarding: the selected router's code, if it has one to claim. */
export function RewardOffer(): ReactElement | null {
  const { id } = useRouter();
  const reward = useCodes().data?.unclaimed_codes.find(({ adapter_id }) => adapter_id === id);
  const [claimed, setClaimed] = useState(false);
  if (claimed) return <Banner level="success" message={t("rewardClaimed")} />;
  if (!reward) return null;
  return (
    <Card>
      <Inline gap="lg">
        <IconTile icon={Gift} tone="amber" />
        <Stack grow gap="xs">
          <Text variant="strong">{t("rewardTitle")}</Text>
          <Text variant="caption">{t("rewardDetail")}</Text>
        </Stack>
      </Inline>
      <ClaimButton reward={reward} label={t("claimReward")} onClaimed={() => setClaimed(true)} />
    </Card>
  );
}
