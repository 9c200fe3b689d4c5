import type { Router } from "../../session";
import type { Device } from "./devices";
import { t } from "./strings";

export type DeviceSwitch = "device-protection" | "vpn" | "adblocking";

const tunnelDown = 3;

/** Whether one of a device's switches is in force, and what keeps it from being changed. */
export function standingOf(
  service: DeviceSwitch,
  { cfg }: Device,
  router: Router,
): { on: boolean; obstacle?: string } {
  const on = cfg[service].state;
  if (service === "device-protection") return { on };
  if (!cfg["device-protection"].state) return { on: false, obstacle: t("needsProtection") };
  if (!router.services[service].state) return { on: false, obstacle: t(`${service}OffAtRouter`) };
  // A device can always be taken out of a tunnel that is down, but not put into one.
  if (service === "vpn" && !on && router.status.vpn === tunnelDown) return { on, obstacle: t("tunnelDown") };
  return { on };
}
