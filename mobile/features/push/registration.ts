import { routes, unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { currentHref } from "../../navigation/go";
import { splitHref } from "../../navigation/href";
import type { PushPermission } from "../../platform/firebase";
import { loadPush } from "../../platform/push";
import { api, useRouters, useSession } from "../../session";
import { useInForeground } from "../../session/foreground";
import { t } from "./strings";
import { listen } from "./taps";

const isHome = (href: string): boolean => splitHref(href).path === routes.home;

async function register(): Promise<PushPermission | "unavailable"> {
  const push = await loadPush?.();
  if (!push || !(await unwrap(api.GET("/v1/client/notify/cfg"))).available) return "unavailable";
  // The question waits for Home, so that it does not interrupt set-up.
  const permission = await push.permission(t("channel"), isHome(currentHref.get()) ? "once" : undefined);
  if (permission === "granted")
    await unwrap(api.POST("/v1/client/notify", { body: { token: await push.token(), service: "FIREBASE" } }));
  return permission;
}

/** How the last registration ended. It runs only on `refetch`, so that no "Done!" waits for Firebase. */
export function useRegistration(): UseQueryResult<PushPermission | "unavailable"> {
  return useQuery({ queryKey: ["registration"], queryFn: register, enabled: false });
}

/**
 * Registers an owner's phone on each return to the foreground, which mends a failure and notices a
 * permission that was given in the phone's settings.
 */
export function useStayRegistered(): void {
  const session = useSession();
  const { router } = useRouters();
  const wanted = useInForeground() && Boolean(loadPush && session && !session.impersonated && router);
  const { data: permission, refetch } = useRegistration();
  const mayAsk = isHome(currentHref.useValue()) && permission === "askable";

  useEffect(() => {
    if (!wanted) return;
    void refetch();
    return listen((push) => push.onNewToken(() => void refetch()));
  }, [wanted, refetch]);

  useEffect(() => {
    if (mayAsk) void refetch();
  }, [mayAsk, refetch]);
}
