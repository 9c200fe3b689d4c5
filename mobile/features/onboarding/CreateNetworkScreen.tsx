import { routes } from "@porchlight/shared";
import Wifi from "lucide-react-native/icons/wifi";
import { type ReactElement, useEffect, useState } from "react";
import { useForm } from "react-hook-form";
import { replace } from "../../navigation";
import { hasWifi, useOfflineReason, useRouter } from "../../session";
import { Banner, Button, ChangeStatus, Form, Stack, useChange } from "../../ui";
import { DisconnectWarning, NetworkFields, type NetworkValues } from "../wifi/NetworkFields";
import { saveNetwork } from "../wifi/networks";
import { StepPage } from "./StepPage";
import { t } from "./strings";

export default function CreateNetworkScreen(): ReactElement | null {
  const router = useRouter();
  const offline = useOfflineReason();
  const change = useChange();
  const [error, setError] = useState<string>();
  const form = useForm<NetworkValues>({ mode: "onChange", defaultValues: { ssid: "", key: "" } });
  const wired = !hasWifi(router);

  useEffect(() => {
    if (wired) replace(routes.allSet);
  }, [wired]);

  const submit = form.handleSubmit(async (values) => {
    setError(undefined);
    const options = {
      success: t("wifiSaved"),
      toastDuration: 4000,
      failure: t("wifiFailed"),
      onError: setError,
    };
    if (await change.run(() => saveNetwork(router, "bothBands", { ...values, enabled: true }), options))
      replace(routes.allSet);
  });

  if (wired) return null;
  return (
    <StepPage step="Wifi" icon={Wifi} title={t("wifiTitle")} description={t("wifiDescription")}>
      <Form onSubmit={submit}>
        <NetworkFields control={form.control} />
        {error ? <Banner level="error" message={error} /> : <DisconnectWarning />}
        <Stack gap="sm">
          <Button
            label={t("wifiSave")}
            busy={change.busy}
            disabled={offline ?? (!form.formState.isValid && t("wifiIncomplete"))}
            onPress={submit}
          />
          <Button variant="quiet" label={t("wifiKeep")} onPress={() => replace(routes.allSet)} />
        </Stack>
        <Stack align="center">
          <ChangeStatus status={change.status} />
        </Stack>
      </Form>
    </StepPage>
  );
}
