import { formatClockMinutes } from "@porchlight/shared";
import { morning } from "../pause/blocked";
import type { Profile } from "./profiles";
import { t } from "./strings";

export const minutesPerDay = 24 * 60;

export interface ClockTime {
  hour: number;
  minute: number;
  half: "am" | "pm";
}

export function toClock(minutes: number): ClockTime {
  const hours = Math.floor(minutes / 60) % 24;
  return { hour: hours % 12 || 12, minute: minutes % 60, half: hours < 12 ? "am" : "pm" };
}

/** Minutes after midnight. The server counts a time before 06:00 as the next day's. */
export function toMinutes({ hour, minute, half }: ClockTime): number {
  return ((hour % 12) + (half === "pm" ? 12 : 0)) * 60 + minute;
}

export function describeTonight({ settings: { bedtime } }: Profile): string {
  if (!bedtime.tonight) return t(bedtime.window ? "noneTonight" : "noBedtime");
  if (bedtime.tonight.started) return t("pausedUntil", { time: formatClockMinutes(morning) });
  return t("startsAt", { time: formatClockMinutes(bedtime.tonight.minutes) });
}

/** The profile whose bedtime comes next tonight, or else one whose bedtime has started. */
function nextToBed(profiles: Profile[]): { name: string; minutes: number; started: boolean } | undefined {
  return profiles
    .flatMap(({ name, settings }) =>
      settings.bedtime.tonight ? [{ name, ...settings.bedtime.tonight }] : [],
    )
    .sort((a, b) => Number(a.started) - Number(b.started) || a.minutes - b.minutes)[0];
}

/** A weekday's name; 0 is Sunday. */
export function dayName(day: number, weekday: "long" | "short"): string {
  const aSunday = Date.UTC(2023, 0, 1);
  return new Intl.DateTimeFormat("en", { weekday, timeZone: "UTC" }).format(
    aSunday + day * minutesPerDay * 60_000,
  );
}

/** "Mon–Fri nights" or "Sun, Sat nights", from seven booleans. */
export function describeNights(nights: boolean[]): string {
  const chosen = nights.flatMap((on, day) => (on ? [dayName(day, "short")] : []));
  if (chosen.length === 0) return t("noNights");
  if (chosen.length === nights.length) return t("everyNight");
  const unbroken = nights.lastIndexOf(true) - nights.indexOf(true) + 1 === chosen.length;
  const days = unbroken && chosen.length > 2 ? `${chosen[0]}–${chosen.at(-1)}` : chosen.join(", ");
  return t("someNights", { days, count: chosen.length });
}

/** For Home's summary: when the next bedtime is, and whose. */
export function bedtimeFigure(profiles: Profile[]): { label: string; value: string } | undefined {
  const next = nextToBed(profiles);
  return (
    next && {
      label: t("bedtimeOf", { name: next.name }),
      value: next.started ? t("now") : formatClockMinutes(next.minutes),
    }
  );
}
