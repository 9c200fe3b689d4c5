import { unwrap } from "@porchlight/shared";
import MonitorSmartphone from "lucide-react-native/icons/monitor-smartphone";
import Pause from "lucide-react-native/icons/pause";
import Play from "lucide-react-native/icons/play";
import { memo, type ReactElement } from "react";
import { api, useOfflineReason } from "../../session";
import { ChangeStatus, confirm, IconButton, Inline, Row, Text, useChange } from "../../ui";
import { type Device, devicesKey, isPaused, nameOf } from "./devices";
import { t } from "./strings";

export const DeviceRow = memo(function DeviceRow(props: { device: Device; controls: boolean }): ReactElement {
  const { device, controls } = props;
  const change = useChange();
  const offline = useOfflineReason();
  const name = nameOf(device);
  const paused = isPaused(device);
  const action = paused ? "resume" : "pause";

  async function toggle(): Promise<void> {
    const description = paused ? undefined : t("pauseDescription");
    if (!(await confirm({ title: t(`${action}Title`, { name }), description }))) return;
    const body = { id: device.id, service: "internet-pause", setting: paused ? 0 : -1 } as const;
    await change.run(() => unwrap(api.POST("/v1/device/setting", { body })), {
      success: t(`${action}Done`),
      failure: t(`${action}Failed`),
      toastDuration: 2000,
      reread: [devicesKey],
      tries: 5,
    });
  }

  return (
    <Row
      icon={MonitorSmartphone}
      tone={paused ? "amber" : device.online ? "primary" : "neutral"}
      title={name}
      subtitle={
        <Inline>
          <Text variant="caption" color={paused ? "amber" : "inkMuted"}>
            {t(paused ? "paused" : device.online ? "online" : "offline")}
          </Text>
          <ChangeStatus status={change.status} />
        </Inline>
      }
      trailing={
        controls && (
          <IconButton
            icon={paused ? Play : Pause}
            solid
            variant={paused ? "amber" : "neutral"}
            label={t(action, { name })}
            busy={change.busy}
            disabled={offline}
            onPress={toggle}
          />
        )
      }
    />
  );
});
