import { pathTo, routes, unwrap } from "@porchlight/shared";
import { useQueryClient } from "@tanstack/react-query";
import Fingerprint from "lucide-react-native/icons/fingerprint-pattern";
import Pencil from "lucide-react-native/icons/pencil";
import Trash from "lucide-react-native/icons/trash";
import type { ReactElement } from "react";
import { returnTo } from "../../navigation";
import { api, can, useOfflineReason, useRouter } from "../../session";
import { Button, Card, ChangeStatus, confirm, Inline, Row, Text, useChange } from "../../ui";
import type { Household } from "../profiles/household";
import { useProfileIcon } from "../profiles/icons";
import { MoveButton } from "../profiles/MoveButton";
import { DeviceSwitches } from "./DeviceSwitches";
import { type Device, nameOf } from "./devices";
import { labelOf } from "./deviceTypes";
import { t } from "./strings";

export function DeviceSettings({
  device,
  household,
}: {
  device: Device;
  household: Household;
}): ReactElement {
  const movable = can(useRouter(), "PROFILES");
  return (
    <>
      <Card rows>
        <Row
          icon={Pencil}
          title={t("nameAndType")}
          subtitle={typeOf(device)}
          to={pathTo("deviceIdentify", { deviceId: device.id })}
        />
        {movable && <ProfileRow device={device} household={household} />}
      </Card>
      <DeviceSwitches device={device} />
      {device.randomised_mac && (
        <Card rows>
          <Row icon={Fingerprint} tone="neutral" title={t("randomised")} subtitle={t("randomisedAbout")} />
        </Card>
      )}
      <ForgetButton device={device} />
    </>
  );
}

function typeOf(device: Device): string {
  if (!device.type) return t("typeUnknown");
  return device.needs_identification ? t("typeGuess", { type: labelOf(device) }) : labelOf(device);
}

function ProfileRow({ device, household }: { device: Device; household: Household }): ReactElement {
  const change = useChange();
  const profile = household.profileOf(device);
  return (
    <Row
      icon={useProfileIcon(profile?.icon)}
      title={t("profile")}
      subtitle={
        <>
          <Text variant="caption">{profile?.name}</Text>
          <ChangeStatus status={change.status} />
        </>
      }
      trailing={<MoveButton device={device} profiles={household.profiles} change={change} />}
    />
  );
}

function ForgetButton({ device }: { device: Device }): ReactElement {
  const change = useChange();
  const queries = useQueryClient();
  const offline = useOfflineReason();

  async function forget(): Promise<void> {
    const question = { title: t("forgetTitle", { name: nameOf(device) }), description: t("forgetAbout") };
    if (!(await confirm({ ...question, confirmLabel: t("forgetConfirm"), danger: true }))) return;
    const send = (): Promise<unknown> => unwrap(api.POST("/v1/device/delete", { body: { id: device.id } }));
    // Leave first, or this page would find its device missing.
    if (await change.run(send, { success: t("forgotten"), failure: t("updateFailed"), reread: [] })) {
      returnTo(routes.deviceList);
      await queries.invalidateQueries();
    }
  }

  return (
    <Inline justify="center">
      <Button
        small
        variant="dangerQuiet"
        icon={Trash}
        label={t("forget")}
        busy={change.busy}
        disabled={offline ?? (device.online && t("forgetOnline"))}
        onPress={forget}
      />
    </Inline>
  );
}
