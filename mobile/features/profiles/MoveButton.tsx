import { unwrap } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { api, useOfflineReason } from "../../session";
import { Button, type Change, Dialog, RadioGroup } from "../../ui";
import { type Device, nameOf } from "../devices/devices";
import type { Profile } from "./profiles";
import { t } from "./strings";

export function moveDevice(change: Change, device: Device, to: Profile): void {
  void change.run(() => unwrap(api.POST("/v1/device/assign", { body: { id: device.id, profile: to.id } })), {
    success: t("moved", { name: nameOf(device), profile: to.name }),
    failure: t("moveFailed"),
    toastDuration: 4000,
  });
}

/** Offers the profiles that a device can move to. */
export function MoveButton({
  device,
  profiles,
  change,
}: {
  device: Device;
  profiles: Profile[];
  change: Change;
}): ReactElement {
  const [choosing, setChoosing] = useState(false);
  const name = nameOf(device);

  function choose(id: string): void {
    setChoosing(false);
    const to = profiles.find((profile) => profile.id === id);
    if (to && id !== device.profile) moveDevice(change, device, to);
  }

  return (
    <>
      <Button
        small
        variant="neutral"
        label={t("move")}
        aria-label={t("moveNamed", { name })}
        busy={change.busy}
        disabled={useOfflineReason()}
        onPress={() => setChoosing(true)}
      />
      {choosing && (
        <Dialog title={t("moveTitle", { name })} onClose={() => setChoosing(false)}>
          <RadioGroup
            label={t("title")}
            options={profiles.map((profile) => ({ value: profile.id, label: profile.name }))}
            value={device.profile}
            onChange={choose}
          />
        </Dialog>
      )}
    </>
  );
}
