import type { ReactElement } from "react";
import { isOnline, useRouter } from "../../session";
import { type Change, ChangeStatus, Text } from "../../ui";
import type { Device } from "../devices/devices";
import { describeBlock } from "../pause/blocked";
import type { Profile } from "./profiles";
import { t } from "./strings";

interface ProfileStatusProps {
  profile: Profile;
  devices: Device[];
  pause: Change;
  variant: "caption" | "body";
}

/** Whether a profile is paused, or else how many of its devices are online. */
export function ProfileStatus({
  profile: { blocked },
  devices,
  pause,
  variant,
}: ProfileStatusProps): ReactElement {
  const counts = { count: devices.length, online: devices.filter((device) => device.online).length };
  const presence = isOnline(useRouter()) ? "onlineCount" : "deviceCount";
  return (
    <>
      <Text variant={variant} color={blocked ? "amber" : "inkMuted"}>
        {blocked ? describeBlock(blocked) : t(counts.count === 0 ? "noDevices" : presence, counts)}
      </Text>
      <ChangeStatus status={pause.status} />
    </>
  );
}
