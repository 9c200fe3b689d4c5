import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import Clapperboard from "lucide-react-native/icons/clapperboard";
import Music from "lucide-react-native/icons/music";
import Popcorn from "lucide-react-native/icons/popcorn";
import Trophy from "lucide-react-native/icons/trophy";
import Tv from "lucide-react-native/icons/tv-minimal";
import { api, type Reply, usePollInterval, useRouter } from "../../session";
import type { Icon } from "../../ui";

export type Service = Reply<"/v1/streaming/services">[number];

export type Place = Service["location_caption"][number];

export const servicesKey = ["streamingServices"];

// Only another phone can change them behind this one's back.
const pollMs = 30_000;

export function useServices(): UseQueryResult<Service[]> {
  const { id } = useRouter();
  return useQuery({
    queryKey: [...servicesKey, id],
    queryFn: () => unwrap(api.GET("/v1/streaming/services", { params: { query: { id } } })),
    refetchInterval: usePollInterval(pollMs),
  });
}

export const placeOf = (service: Service): Place | undefined =>
  service.location_caption.find(({ code }) => code === service.configuration.country);

const icons: Record<string, Icon> = { film: Clapperboard, family: Popcorn, sport: Trophy, music: Music };

export const iconOf = (service: Service): Icon => icons[service.icon] ?? Tv;
