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
  /** Leaves a running bedtime to the line that tells of it. */
  besideBedtime?: boolean;
}

/** Whether a profile is paused, or else how many of its devices are online. */
export function ProfileStatus({
  profile: { blocked },
  devices,
  pause,
  variant,
  besideBedtime,
}: ProfileStatusProps): ReactElement {
  const counts = { count: devices.length, online: devices.filter((device) => device.online).length };
  const presence = isOnline(useRouter()) && !blocked ? "onlineCount" : "deviceCount";
  const told = besideBedtime && blocked?.by === "bedtime" ? undefined : blocked;
  return (
    <>
      <Text variant={variant} color={told ? "amber" : "inkMuted"}>
        {told ? describeBlock(told) : t(counts.count === 0 ? "noDevices" : presence, counts)}
      </Text>
      <ChangeStatus status={pause.status} />
    </>
  );
}
