import { type Session, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import {
  createContext,
  type ReactElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useMemo,
  useState,
} from "react";
import { useScreen } from "../navigation/params";
import { Splash } from "../shell/Splash";
import { useSession } from "./account";
import { api } from "./api";
import { type Remembered, recallRouters, rememberRouters } from "./remembered";
import { t } from "./strings";
import type { Permission, Router } from "./types";

const pollMs = 5000;

export const routersKey = ["routers"];

interface Routers {
  routers: Router[];
  /** The selected one. Undefined only for an account that has none. */
  router: Router | undefined;
  /** Reads the list again first if the router is not in it, as just after a claim. */
  select(id: string): Promise<void>;
  /** Whether the last attempt to read the list failed. */
  unreachable: boolean;
}

const RoutersContext = createContext<Routers>({
  routers: [],
  router: undefined,
  select: async () => {},
  unreachable: false,
});

export const isOnline = (router: Pick<Router, "services">): boolean => router.services.online.state;

export const hasWifi = (router: Router): boolean => router.radios.length > 0;

export const can = (router: Router, permission: Permission): boolean =>
  router.permissions[permission] === true;

/** How far the router has come with each section of its state. */
export const syncOf = ({ sync }: Router): Router["sync"]["rules"][] => [
  sync.rules,
  sync.wifi,
  sync.vpn,
  sync.system,
];

export function chooseRouter(routers: Router[], currentId: string | undefined): Router | undefined {
  return routers.find(({ id }) => id === currentId) ?? routers.find(isOnline) ?? routers[0];
}

export function useRouters(): Routers {
  return useContext(RoutersContext);
}

/** The selected router, kept fresh. Every screen outside onboarding has one. */
export function useRouter(): Router {
  const { router } = useRouters();
  if (!router) throw new Error("This screen needs a router.");
  return router;
}

/** Why nothing can be changed on the router now, for a control's `disabled`. Undefined when all is well. */
export function useOfflineReason(): string | undefined {
  const { router, unreachable } = useRouters();
  if (unreachable) return t("serverUnreachable");
  return router && isOnline(router) ? undefined : t("routerOffline");
}

/** For a query's `refetchInterval`. Nothing polls from a covered screen, in the background or for an impersonator. */
export function usePollInterval(everyMs = pollMs): number | false {
  const session = useSession();
  const { focused } = useScreen();
  return focused && !session?.impersonated ? everyMs : false;
}

/** Holds its children back until the account's routers are known. */
export function RoutersProvider({
  session,
  children,
}: {
  session: Session;
  children: ReactNode;
}): ReactElement {
  const { email, impersonated } = session;
  const [recalled, setRecalled] = useState<Partial<Remembered>>();
  const [selectedId, setSelectedId] = useState<string>();
  const { data, error, refetch, isError, isPending, errorUpdateCount } = useQuery({
    queryKey: routersKey,
    queryFn: () => unwrap(api.GET("/v2/adapter/list")),
    refetchInterval: usePollInterval(),
  });
  // A query with no data goes back to pending for each new attempt.
  const unreachable = isError || (isPending && errorUpdateCount > 0);
  const routers = recalled && (data ?? (unreachable ? recalled.routers : undefined));
  const router = routers && chooseRouter(routers, selectedId ?? recalled?.selectedId);
  const routerId = router?.id;

  useEffect(() => {
    void recallRouters(email).then((remembered) => setRecalled(remembered ?? {}));
  }, [email]);

  // Whichever router was chosen stays chosen, even when it goes offline.
  useEffect(() => setSelectedId(routerId), [routerId]);

  useEffect(() => {
    if (data && recalled && !impersonated)
      void rememberRouters({ email, selectedId: routerId, routers: data });
  }, [data, recalled, routerId, email, impersonated]);

  const select = useCallback(
    async (id: string) => {
      if (!routers?.some((known) => known.id === id)) await refetch();
      setSelectedId(id);
    },
    [routers, refetch],
  );

  const value = useMemo(
    () => routers && { routers, router, select, unreachable },
    [routers, router, select, unreachable],
  );
  if (!value) return <Splash error={error} onRetry={refetch} />;
  return <RoutersContext value={value}>{children}</RoutersContext>;
}
