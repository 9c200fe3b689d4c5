import { routes } from "@porchlight/shared";
import { type ReactElement, useEffect } from "react";
import { useForm } from "react-hook-form";
import { useParams } from "../../navigation";
import { type Router, useOfflineReason, useRouter } from "../../session";
import { Card, EditPage, type Option, SelectField } from "../../ui";
import { DisconnectWarning, NetworkFields, type NetworkValues } from "./NetworkFields";
import { NoRadio } from "./NoRadio";
import { allNetworks, type NetworkName, radioOf, saveNetwork, settingsOf } from "./networks";
import { t } from "./strings";

const presets: Record<number, "presetLow" | "presetDefault" | "presetHigh"> = {
  1: "presetLow",
  6: "presetDefault",
  11: "presetHigh",
  36: "presetLow",
  52: "presetDefault",
  149: "presetHigh",
};

/** Only what the router reports as allowed in its country. */
function channelOptions(router: Router, network: NetworkName): Option<number>[] {
  const channels = (radioOf(router, network)?.channels ?? []).map(({ number, radar }) => {
    const preset = presets[number];
    const notes = [preset && t(preset), radar && t("radar")].filter(Boolean);
    return {
      value: number,
      label: t("channelNumber", { number }),
      description: notes.join(" · ") || undefined,
    };
  });
  return [{ value: 0, label: t("automatic"), description: t("automaticAbout") }, ...channels];
}

export default function EditNetworkScreen(): ReactElement {
  const offered = allNetworks(useRouter());
  const asked = useParams().network ?? offered[0];
  const network = offered.find((name) => name.toLowerCase() === asked?.toLowerCase());
  return network ? <NetworkForm key={network} network={network} /> : <NoRadio />;
}

function NetworkForm({ network }: { network: NetworkName }): ReactElement {
  const router = useRouter();
  const { span } = useParams();
  const { ssid, key, channel } = settingsOf(router, network);
  const form = useForm<NetworkValues>({ mode: "onChange", defaultValues: { ssid, key, channel } });
  const channels = channelOptions(router, network);
  const linkedChannel = channels.find(({ value }) => String(value) === span)?.value;
  const chosen = channels.find(({ value }) => value === form.watch("channel"));

  useEffect(() => {
    if (linkedChannel !== undefined) form.setValue("channel", linkedChannel, { shouldDirty: true });
  }, [linkedChannel, form]);

  return (
    <EditPage
      title={t(network)}
      back={routes.settingsPrimaryNetwork}
      form={form}
      disabled={useOfflineReason()}
      save={(values) => saveNetwork(router, network, values)}
      success={t("saved")}
      failure={t(network === "guest" ? "guestFailed" : "saveFailed")}
    >
      <Card>
        <NetworkFields control={form.control} />
        {network !== "guest" && (
          <SelectField
            control={form.control}
            name="channel"
            label={t("channel")}
            options={channels}
            hint={chosen?.description}
          />
        )}
      </Card>
      <DisconnectWarning />
    </EditPage>
  );
}
