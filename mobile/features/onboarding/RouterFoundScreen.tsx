import { routes } from "@porchlight/shared";
import { useQueryClient } from "@tanstack/react-query";
import CircleCheck from "lucide-react-native/icons/circle-check";
import { type ReactElement, useEffect } from "react";
import { replace } from "../../navigation";
import { useConfig } from "../../session";
import { Button } from "../../ui";
import { StepPage } from "./StepPage";
import { t } from "./strings";

const settleMs = 200;

export default function RouterFoundScreen(): ReactElement {
  const queries = useQueryClient();
  const next = useConfig()?.billing === false ? routes.createPrimaryNetwork : routes.activateSubscription;

  // The router confirms its first state just after the claim.
  useEffect(() => {
    const timer = setTimeout(() => queries.invalidateQueries(), settleMs);
    return () => clearTimeout(timer);
  }, [queries]);

  return (
    <StepPage
      step="Activate"
      icon={CircleCheck}
      tone="success"
      title={t("foundTitle")}
      description={t("foundDescription")}
    >
      <Button label={t("next")} onPress={() => replace(next)} />
    </StepPage>
  );
}
