import { formatRelative, unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Reply, usePollInterval, useRouter } from "../../session";
import type { Tone } from "../../ui";
import { describeBlock } from "../pause/blocked";
import { t } from "./strings";

export type Device = Reply<"/v1/device/list">[number];

export const devicesKey = ["devices"];

const byName = new Intl.Collator(undefined, { numeric: true });

/** The selected router's devices, those online first. */
export function useDevices(): UseQueryResult<Device[]> {
  const { id } = useRouter();
  return useQuery({
    queryKey: [...devicesKey, id],
    queryFn: async () => onlineFirst(await unwrap(api.GET("/v1/device/list", { params: { query: { id } } }))),
    refetchInterval: usePollInterval(),
  });
}

function onlineFirst(devices: Device[]): Device[] {
  return devices.sort((a, b) => Number(b.online) - Number(a.online) || byName.compare(nameOf(a), nameOf(b)));
}

export function nameOf(device: Device): string {
  return device.name || t("unnamed");
}

/** Whether it has no internet: by its own pause, its profile's, or bedtime. */
export function isPaused(device: Device): boolean {
  return device.blocked !== undefined;
}

export function hasOwnPause(device: Device): boolean {
  return device.cfg["internet-pause"].state !== 0;
}

export function toneOf(device: Device): Tone {
  return isPaused(device) ? "amber" : device.online ? "primary" : "neutral";
}

/** One line on how a device is doing. `profile` is the name of its profile. */
export function statusOf(device: Device, profile?: string): string {
  if (device.blocked) return describeBlock(device.blocked, profile);
  if (device.online) return t("online");
  const justLeft = Date.now() / 1000 - device.last_seen < 60;
  return justLeft ? t("offline") : t("lastSeen", { when: formatRelative(device.last_seen) });
}
