import type { Router } from "../../session";

export type TunnelState = "off" | "up" | "connecting" | "down";

const statesByCode: TunnelState[] = ["off", "up", "connecting", "down"];

export const tunnelState = (router: Router): TunnelState => statesByCode[router.status.vpn] ?? "down";

export function connectionOf({ status }: Router): Router["status"]["vpn_connections"][string] | undefined {
  return status.vpn_connections[status.active_server];
}
