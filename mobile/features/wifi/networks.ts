import { unwrap } from "@porchlight/shared";
import { api, type Router } from "../../session";
import type { RouterChange } from "../../session/types";
import { t } from "./strings";

/** Each network under its name in the app's addresses. */
const networks = {
  "5Ghz": { setting: "wifi", band: "5G" },
  "2.4Ghz": { setting: "wifi2", band: "2.4G" },
  guest: { setting: "guest", band: undefined },
} as const;

export type NetworkName = keyof typeof networks;

export type NetworkSettings = Pick<Router["settings"]["wifi"], "enabled" | "ssid" | "key" | "channel">;

export function settingsOf(router: Router, network: NetworkName): NetworkSettings {
  return router.settings[networks[network].setting];
}

export function radioOf(router: Router, network: NetworkName): Router["radios"][number] | undefined {
  return router.radios.find(({ band }) => band === networks[network].band);
}

/** The bands for which the router has a radio. */
export function primaryNetworks(router: Router): NetworkName[] {
  return (["5Ghz", "2.4Ghz"] as const).filter((network) => radioOf(router, network));
}

export function allNetworks(router: Router): NetworkName[] {
  const primary = primaryNetworks(router);
  return primary.length > 0 ? [...primary, "guest"] : [];
}

/** A network's name and state, in a few words. */
export function summarize({ ssid, enabled }: NetworkSettings): string {
  if (ssid === "") return t("notSetUp");
  return enabled ? ssid : t("namedOff", { ssid });
}

/** Changes what is given and keeps the rest. A network's first name switches it on. */
export function saveNetwork(
  router: Router,
  network: NetworkName | "bothBands",
  { ssid, ...changes }: Partial<NetworkSettings>,
): Promise<RouterChange> {
  const band = network === "bothBands" ? "both" : networks[network].band;
  const body = { id: router.id, band, guest: network === "guest", ssid: ssid?.trim(), ...changes } as const;
  return unwrap(api.POST("/v1/adapter/cfg/wifi", { body }));
}
