import { unwrap } from "@porchlight/shared";
import type { ReactElement } from "react";
import { api } from "../../session";
import type { Change } from "../../ui";
import { PauseButton } from "../pause/PauseButton";
import { type Device, hasOwnPause, nameOf } from "./devices";
import { t } from "./strings";

export function DevicePauseButton({ device, change }: { device: Device; change: Change }): ReactElement {
  return (
    <PauseButton
      name={nameOf(device)}
      paused={hasOwnPause(device)}
      description={t("pauseDescription")}
      change={change}
      send={(setting) =>
        unwrap(
          api.POST("/v1/device/setting", { body: { id: device.id, service: "internet-pause", setting } }),
        )
      }
    />
  );
}
