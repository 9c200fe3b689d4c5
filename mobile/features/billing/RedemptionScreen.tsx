import { fieldError, formatDate, pathTo, routes, unwrap } from "@porchlight/shared";
import CircleCheck from "lucide-react-native/icons/circle-check";
import { type ReactElement, useState } from "react";
import { startOver, useParams } from "../../navigation";
import { api, useRouter } from "../../session";
import { Banner, Button, Card, Input, Text, useChange } from "../../ui";
import { BillingPage, DeadEnd } from "./BillingPage";
import { subscriptionOf } from "./queries";
import { t } from "./strings";

export default function RedemptionScreen(): ReactElement {
  const router = useRouter();
  const { from } = useParams();
  const [code, setCode] = useState("");
  const [failure, setFailure] = useState<string>();
  const change = useChange();
  const empty = code.trim() === "";

  async function submit(): Promise<void> {
    if (empty) return;
    setFailure(undefined);
    const body = { adapter_id: router.id, redemption_code: code };
    const applied = await change.run(
      () => unwrap(api.POST("/v1/subscription/apply-redemption-code", { body })),
      {
        onError: (message, error) => setFailure(fieldError(error, "redemption_code") ?? message),
      },
    );
    if (applied)
      startOver(
        pathTo(from === "onboarding" ? "activateSubscription" : "account", { reason: "code_applied" }),
      );
  }

  return (
    <BillingPage title={t("redeem")} back={routes.account} width="narrow">
      {(standing) => {
        const held = subscriptionOf(standing, router.id);
        if (held && !held.redeemable && !change.busy)
          return (
            <DeadEnd
              icon={CircleCheck}
              title={t("alreadySubscribed")}
              description={t("redeemTooEarly", { date: formatDate(held.current_period_end) })}
            />
          );
        return (
          <Card>
            <Text>{t("redeemDetail", { name: router.name })}</Text>
            {held && <Text color="inkMuted">{t("redeemAdds")}</Text>}
            {held?.scheduled_plan ? <Banner level="info" message={t("dropsPlanChange")} /> : null}
            <Input
              label={t("code")}
              autoCapitalize="characters"
              autoComplete="off"
              autoCorrect={false}
              value={code}
              onChangeText={setCode}
              onSubmitEditing={submit}
            />
            <Button
              label={t("submit")}
              busy={change.busy}
              disabled={empty && t("enterCode")}
              onPress={submit}
            />
            {failure && <Banner level="error" message={failure} />}
          </Card>
        );
      }}
    </BillingPage>
  );
}
