import { routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { startOver } from "../../navigation";
import { Button, PorchScene, radius, Stack, space, useColors } from "../../ui";
import { NewsletterOptIn } from "../billing/Newsletter";
import { RewardOffer } from "../billing/Reward";
import { StepPage } from "./StepPage";
import { t } from "./strings";

export default function AllSetScreen(): ReactElement {
  const backgroundColor = useColors().night;
  const picture = (
    <Stack align="center" style={{ backgroundColor, borderRadius: radius.xl, padding: space.xl }}>
      <PorchScene width={240} />
    </Stack>
  );
  return (
    <StepPage step="AllSet" picture={picture} title={t("allSetTitle")} description={t("allSetDescription")}>
      <RewardOffer />
      <NewsletterOptIn />
      <Button label={t("goHome")} onPress={() => startOver(routes.home)} />
    </StepPage>
  );
}
