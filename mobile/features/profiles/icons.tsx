import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import UserRound from "lucide-react-native/icons/user-round";
import { parse, SvgAst } from "react-native-svg";
import { api } from "../../session";
import type { Icon } from "../../ui";

export interface ProfileIcon {
  name: string;
  keywords: string[];
  icon: Icon;
}

const day = 24 * 60 * 60 * 1000;

/** For lists that change only with the server's version. "static" spares them the re-read after a change. */
export const keptForADay = { staleTime: "static", gcTime: day, refetchInterval: day } as const;

function drawn(dataUrl: string): Icon {
  const ast = parse(decodeURIComponent(dataUrl.slice(dataUrl.indexOf(",") + 1)));
  return ({ size, color }) => <SvgAst ast={ast} override={{ width: size, height: size, stroke: color }} />;
}

/** The server supplies the pictures, so it can offer more of them without a new app. */
export function useProfileIcons(): UseQueryResult<ProfileIcon[]> {
  return useQuery({
    queryKey: ["profileIcons"],
    queryFn: async () =>
      (await unwrap(api.GET("/v1/profile/icons"))).map(({ name, keywords, url }) => ({
        name,
        keywords,
        icon: drawn(url),
      })),
    ...keptForADay,
  });
}

export function useProfileIcon(name: string | undefined): Icon {
  return useProfileIcons().data?.find((known) => known.name === name)?.icon ?? UserRound;
}
