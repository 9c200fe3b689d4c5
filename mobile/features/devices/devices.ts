import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Reply, usePollInterval, useRouter } from "../../session";
import { t } from "./strings";

export type Device = Reply<"/v1/device/list">[number];

export const devicesKey = ["devices"];

/** The selected router's devices, those online first. */
export function useDevices(): UseQueryResult<Device[]> {
  const { id } = useRouter();
  return useQuery({
    queryKey: [...devicesKey, id],
    queryFn: () => unwrap(api.GET("/v1/device/list", { params: { query: { id } } })),
    select: onlineFirst,
    refetchInterval: usePollInterval(),
  });
}

function onlineFirst(devices: Device[]): Device[] {
  return [...devices].sort(
    (a, b) => Number(b.online) - Number(a.online) || nameOf(a).localeCompare(nameOf(b)),
  );
}

export function nameOf(device: Device): string {
  return device.name || t("unnamed");
}

export function isPaused(device: Device): boolean {
  const until = device.cfg["internet-pause"].state;
  return until < 0 || until > Date.now() / 1000;
}
