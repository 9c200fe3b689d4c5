import { pathTo, routes } from "@porchlight/shared";
import CircleCheck from "lucide-react-native/icons/circle-check";
import Sparkles from "lucide-react-native/icons/sparkles";
import { type ReactElement, useEffect } from "react";
import { replace } from "../../navigation";
import { useConfig, useRouter } from "../../session";
import { Button, Loaded, Stack } from "../../ui";
import { StepPage } from "../onboarding/StepPage";
import { useBillingNews } from "./news";
import { outlook } from "./plans";
import { subscriptionOf, useStanding } from "./queries";
import { t } from "./strings";
import { TrialOffer } from "./TrialOffer";

const moveOn = (): void => replace(routes.createPrimaryNetwork);

export default function SubscriptionStep(): ReactElement {
  const { id: adapterId } = useRouter();
  const standing = useStanding();
  const off = useConfig()?.billing === false;
  useBillingNews();

  useEffect(() => {
    if (off) moveOn();
  }, [off]);

  const held = standing.data && subscriptionOf(standing.data, adapterId);
  if (held && !held.lapsed)
    return (
      <StepPage
        step="Subscription"
        icon={CircleCheck}
        tone="success"
        title={t("stepDone", { plan: held.product_name })}
        description={outlook(held)}
      >
        <Button label={t("next")} onPress={moveOn} />
      </StepPage>
    );
  return (
    <StepPage step="Subscription" icon={Sparkles} title={t("stepTitle")} description={t("stepDetail")}>
      <Loaded query={standing} failure={t("loadFailed")} rows={1}>
        {() => <TrialOffer routerId={adapterId} />}
      </Loaded>
      <Stack gap="sm">
        <Button
          variant="secondary"
          label={t("choosePlan")}
          to={pathTo("accountSubscribe", { adapterId, from: "onboarding" })}
        />
        <Button variant="secondary" label={t("redeem")} to={pathTo("redemption", { from: "onboarding" })} />
        <Button variant="quiet" label={t("notNow")} onPress={moveOn} />
      </Stack>
    </StepPage>
  );
}
