import { routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { hasWifi, useOfflineReason, useRouter } from "../../session";
import { Card, EditPage, Stack, Text } from "../../ui";
import { joinCode } from "./joinCode";
import { DisconnectWarning, NetworkFields, type NetworkValues } from "./NetworkFields";
import { NetworkToggle } from "./NetworkToggle";
import { NoRadio } from "./NoRadio";
import { saveNetwork } from "./networks";
import { QrCode } from "./QrCode";
import { t } from "./strings";

export default function GuestNetworkScreen(): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const { ssid, key, enabled } = router.settings.guest;
  const form = useForm<NetworkValues>({ mode: "onChange", defaultValues: { ssid, key } });
  const edited = form.formState.isDirty;
  if (!hasWifi(router)) return <NoRadio />;
  return (
    <EditPage
      title={t("guest")}
      back={routes.settingsPrimaryNetwork}
      form={form}
      disabled={offline}
      save={(values) => saveNetwork(router, "guest", values)}
      success={t("saved")}
      failure={t("guestFailed")}
      // Stays, because the new QR code is what the owner came for.
      onSaved={() => {}}
    >
      <Card rows>
        <NetworkToggle network="guest" />
      </Card>
      {enabled && key !== "" && (
        <Card>
          <Stack align="center" gap="sm">
            <QrCode text={joinCode(ssid, key)} label={t("qrCode", { ssid })} />
            <Text variant="heading" level={2}>
              {t("scanTitle")}
            </Text>
            <Text variant="caption" center>
              {t("scan")}
            </Text>
          </Stack>
        </Card>
      )}
      <Card>
        <NetworkFields control={form.control} />
      </Card>
      {edited && <DisconnectWarning />}
    </EditPage>
  );
}
