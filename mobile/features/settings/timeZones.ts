import type { Reply } from "../../session";
import { t } from "./strings";

export type Zone = Reply<"/v1/client/timezones">[number];

/** "Buenos Aires", from America/Argentina/Buenos_Aires. */
export function cityOf(zone: string): string {
  return (zone.split("/").at(-1) ?? zone).replaceAll("_", " ");
}

/** "UTC+05:30", from seconds east of Greenwich. */
export function offsetLabel(seconds: number): string {
  const minutes = Math.abs(seconds) / 60;
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, "0");
  return t("offset", {
    sign: seconds < 0 ? "-" : "+",
    hours: twoDigits(minutes / 60),
    minutes: twoDigits(minutes % 60),
  });
}

// Hermes has no names for countries, and shows their codes.
const regionNames = Intl.DisplayNames && new Intl.DisplayNames("en", { type: "region" });

export function countryName(code: string): string {
  return (code && regionNames?.of(code)) || code;
}

const fold = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/[^A-Za-z0-9+:-]/g, "")
    .toLowerCase();

/** The zones that match a search, grouped by offset from west to east. Case, spaces and accents do not count. */
export function groupZones(zones: Zone[], search: string): [offset: number, zones: Zone[]][] {
  const wanted = fold(search);
  const groups = new Map<number, Zone[]>();
  for (const zone of zones) {
    const names = [zone.name, countryName(zone.country), offsetLabel(zone.offset)];
    if (!names.some((name) => fold(name).includes(wanted))) continue;
    groups.set(zone.offset, [...(groups.get(zone.offset) ?? []), zone]);
  }
  for (const group of groups.values()) group.sort((a, b) => cityOf(a.name).localeCompare(cityOf(b.name)));
  return [...groups].sort(([west], [east]) => west - east);
}
