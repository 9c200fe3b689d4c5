import { unwrap } from "@porchlight/shared";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api";
import { Notice } from "../ui/Notice";
import { useLoaded } from "./useRequest";

const findRouters = () => unwrap(api.POST("/v1/auth/chkrouters"));

/** Tells a visitor about the routers on their own network. Only a hint, so a failure shows nothing. */
export function RouterNotice(): ReactNode {
  const { t } = useTranslation();
  const routers = Object.values(useLoaded(findRouters).data?.routers ?? {});
  const owned =
    routers.find((router) => router.claimed && router.online) ?? routers.find((router) => router.claimed);
  return (
    <>
      {owned && (
        <Notice tone="amber">
          {t("routers.owned", { email: owned.email ?? "" })} {!owned.online && t("routers.offline")}
        </Notice>
      )}
      {routers.some((router) => !router.claimed) && <Notice tone="primary">{t("routers.fresh")}</Notice>}
    </>
  );
}
