import { formatClockMinutes } from "@porchlight/shared";
import type { Reply } from "../../session";
import { t } from "./strings";

export type Blocked = NonNullable<Reply<"/v1/device/list">[number]["blocked"]>;

/** When every bedtime ends, in minutes after midnight. */
export const morning = 6 * 60;

/** Why something has no internet, and for how long. `profile` is the name of a device's profile. */
export function describeBlock({ by, minutes_left }: Blocked, profile?: string): string {
  if (by === "bedtime") return t("bedtime", { time: formatClockMinutes(morning) });
  const cause = by === "profile" && profile ? t("pausedWith", { profile }) : t("paused");
  return minutes_left ? t("timed", { cause, left: timeLeft(minutes_left) }) : cause;
}

function timeLeft(total: number): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  if (hours === 0) return t("minutesLeft", { minutes });
  return t(minutes === 0 ? "hoursLeft" : "hoursAndMinutesLeft", { hours, minutes });
}
