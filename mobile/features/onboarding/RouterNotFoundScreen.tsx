import { routes } from "@porchlight/shared";
import SearchX from "lucide-react-native/icons/search-x";
import type { ReactElement } from "react";
import { goBack } from "../../navigation";
import { Button, Stack } from "../../ui";
import { StepPage } from "./StepPage";
import { t } from "./strings";

export default function RouterNotFoundScreen(): ReactElement {
  return (
    <StepPage
      step="Activate"
      icon={SearchX}
      tone="amber"
      title={t("notFoundTitle")}
      description={t("notFoundDescription")}
    >
      <Stack gap="sm">
        <Button label={t("goBack")} onPress={() => goBack(routes.activate)} />
        <Button variant="quiet" label={t("getHelp")} to={routes.help} />
      </Stack>
    </StepPage>
  );
}
