import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, can, type Reply, type Router, useRouter } from "../../session";

export type Provider = Reply<"/v1/adapter/cfg/vpn/services">[number];

export type ProviderField = Provider["creds"][number];

export function useProviders(): UseQueryResult<Provider[]> {
  const { id, fw_status: firmware } = useRouter();
  return useQuery({
    queryKey: ["vpnProviders", id, firmware.fw.os.version],
    queryFn: () => unwrap(api.GET("/v1/adapter/cfg/vpn/services", { params: { query: { id } } })),
  });
}

export const needsUpgrade = (router: Router, providerId: string | undefined): boolean =>
  providerId === "phero" && !can(router, "PHERO_VPN");
