import type { Profile } from "../profiles/profiles";
import { type Device, nameOf } from "./devices";

const day = 24 * 60 * 60;

const secondsSince = (epochSeconds: number): number => Date.now() / 1000 - epochSeconds;

export function isNew(device: Device): boolean {
  return secondsSince(device.discovered) < day;
}

/** Passers-by fade from a system profile sooner than a device that the owner gave a profile. */
export function isOld(device: Device, profiles: Profile[]): boolean {
  const system = profiles.find(({ id }) => id === device.profile)?.system;
  return !device.online && secondsSince(device.last_seen) > (system ? 7 : 30) * day;
}

const simplified = (text: string): string =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\s:_'’-]/g, "");

/** The devices whose name, brand or address holds the text, whatever its case, accents and separators. */
export function matching(devices: Device[], text: string): Device[] {
  const wanted = simplified(text);
  if (!wanted) return devices;
  return devices.filter((device) =>
    [nameOf(device), device.hostname, device.brand, device.ip.ip4, device.mac].some((field) =>
      simplified(field).includes(wanted),
    ),
  );
}

/** A line of a list of groups, flattened so that the list can draw only what is in view. */
export type Line<Group> =
  | { key: string; group: Group; device?: undefined; first: boolean }
  | { key: string; group: Group; device: Device; first: boolean; last: boolean };

/** A heading for each group that has devices, then its devices. */
export function linesOf<Group extends { id: string }>(
  groups: Group[],
  devicesOf: (group: Group) => Device[],
): Line<Group>[] {
  const lines: Line<Group>[] = [];
  for (const group of groups) {
    const devices = devicesOf(group);
    if (devices.length > 0) lines.push({ key: group.id, group, first: lines.length === 0 });
    devices.forEach((device, index) => {
      lines.push({ key: device.id, group, device, first: index === 0, last: index === devices.length - 1 });
    });
  }
  return lines;
}

/** The few that weigh most, in the order given, so that a row does not jump when it is paused. */
export function mostNotable<Item>(items: Item[], count: number, weight: (item: Item) => number): Item[] {
  const chosen = new Set([...items].sort((a, b) => weight(b) - weight(a)).slice(0, count));
  return items.filter((item) => chosen.has(item));
}
