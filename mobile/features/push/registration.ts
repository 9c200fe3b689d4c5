import { routes, unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { currentHref } from "../../navigation/go";
import { splitHref } from "../../navigation/href";
import type { PushPermission } from "../../platform/firebase";
import { loadPush } from "../../platform/push";
import { api, type Reply, useRouters, useSession } from "../../session";
import { t } from "./strings";

export const notificationsKey = ["notifications"];

export function useNotifications(enabled = true): UseQueryResult<Reply<"/v1/client/notify/cfg">> {
  return useQuery({
    queryKey: notificationsKey,
    queryFn: () => unwrap(api.GET("/v1/client/notify/cfg")),
    enabled,
  });
}

/**
 * Registers this phone if its owner allows it. As a query, it runs again on each return to the
 * foreground, which mends a failure and notices a permission that was given in the phone's settings.
 */
export function useRegistration(): UseQueryResult<PushPermission> {
  const session = useSession();
  const { router } = useRouters();
  const wanted = Boolean(loadPush && session && !session.impersonated && router);
  const available = useNotifications(wanted).data?.available === true;
  return useQuery({
    queryKey: ["registration"],
    enabled: wanted && available,
    async queryFn(): Promise<PushPermission> {
      const push = await loadPush?.();
      // The question waits for Home, so that it interrupts neither set-up nor a link.
      const allowed = await push?.permission(t("channel"), isHome(currentHref.get()) ? "once" : undefined);
      if (!push || allowed !== "granted") return allowed ?? "refused";
      await unwrap(
        api.POST("/v1/client/notify", { body: { token: await push.token(), service: "FIREBASE" } }),
      );
      return allowed;
    },
  });
}

export const isHome = (href: string): boolean => splitHref(href).path === routes.home;
