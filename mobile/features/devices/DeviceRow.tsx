import { pathTo } from "@porchlight/shared";
import { memo, type ReactElement } from "react";
import { can, useRouter } from "../../session";
import { Badge, ChangeStatus, Inline, Row, Text, useChange } from "../../ui";
import { DevicePauseButton } from "./DevicePauseButton";
import { type Device, isPaused, nameOf, statusOf, toneOf } from "./devices";
import { iconOf } from "./deviceTypes";
import { isNew } from "./listing";
import { t } from "./strings";

interface DeviceRowProps {
  device: Device;
  /** The name of its profile. */
  profile: string | undefined;
  /** For a list that is not grouped by profile. */
  showProfile?: boolean;
}

/** Without the DEVICES permission it only tells. */
export const DeviceRow = memo(function DeviceRow({
  device,
  profile,
  showProfile,
}: DeviceRowProps): ReactElement {
  const change = useChange();
  const controls = can(useRouter(), "DEVICES");
  const namesProfile = device.blocked?.by === "profile";
  const details = [
    statusOf(device, profile),
    showProfile && !namesProfile && profile,
    !device.name && device.brand,
  ];
  return (
    <Row
      icon={iconOf(device)}
      tone={toneOf(device)}
      title={nameOf(device)}
      to={controls ? pathTo("device", { deviceId: device.id }) : undefined}
      subtitle={
        <Inline wrap style={{ rowGap: 0, maxWidth: "100%" }}>
          <Text variant="caption" color={isPaused(device) ? "amber" : "inkMuted"}>
            {details.filter(Boolean).join(" · ")}
          </Text>
          {isNew(device) && device.needs_identification && <Badge label={t("new")} tone="primary" />}
          <ChangeStatus status={change.status} />
        </Inline>
      }
      trailing={controls && <DevicePauseButton device={device} change={change} />}
    />
  );
});
