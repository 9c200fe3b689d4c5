import { type paths, unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Reply, usePollInterval, useRouter } from "../../session";

export type Profile = Reply<"/v1/profile/list">[number];

export const profilesKey = ["profiles"];

/** The selected router's profiles: the owner's by name, then the system's. */
export function useProfiles(): UseQueryResult<Profile[]> {
  const { id } = useRouter();
  return useQuery({
    queryKey: [...profilesKey, id],
    queryFn: () => unwrap(api.GET("/v1/profile/list", { params: { query: { id } } })),
    refetchInterval: usePollInterval(),
  });
}

type SettingRequest = paths["/v1/profile/cfg/setting"]["post"]["requestBody"]["content"]["application/json"];

export function changeProfile(body: SettingRequest): Promise<unknown> {
  return unwrap(api.POST("/v1/profile/cfg/setting", { body }));
}
