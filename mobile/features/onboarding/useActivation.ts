import { describeError, normalizeCode, routes, unwrap } from "@porchlight/shared";
import { useState } from "react";
import { go, replace } from "../../navigation";
import { api, type Reply, useRouters } from "../../session";
import { updateInProgress } from "../../shell/firmwareUpdate";
import { toast } from "../../ui";
import { t } from "./strings";

type Found = Reply<"/v2/adapter/find">[number];

export type Obstacle = "needsReboot" | "updating" | "offline";

export type ActivationStage = "entering" | "searching" | Obstacle;

function obstacleOf(offlineRouters: Found[]): Obstacle {
  if (offlineRouters.some(({ fw_status }) => fw_status.manual_reboot)) return "needsReboot";
  return offlineRouters.some(({ fw_status }) => updateInProgress(fw_status)) ? "updating" : "offline";
}

interface Activation {
  stage: ActivationStage;
  /** Why the search itself failed, such as too many guesses. */
  error: string | undefined;
  /** `oldid` names a router that the new one replaces. */
  activate(code: string, oldid: string | undefined): Promise<void>;
  startAgain(): void;
}

/** Finds a router by its code and claims it, or says what stands in the way. */
export function useActivation(): Activation {
  const { select } = useRouters();
  const [stage, setStage] = useState<ActivationStage>("entering");
  const [error, setError] = useState<string>();

  async function claim(id: string, oldid: string | undefined): Promise<void> {
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    try {
      await unwrap(api.POST("/v1/adapter/claim", { body: { id, oldid, timezone } }));
    } catch (failure) {
      toast.error(t("claimFailed"), { description: describeError(failure) });
      return replace(routes.getConnected);
    }
    await select(id);
    replace(routes.routerFound);
  }

  async function activate(code: string, oldid: string | undefined): Promise<void> {
    setStage("searching");
    setError(undefined);
    try {
      const found = await unwrap(
        api.GET("/v2/adapter/find", { params: { query: { code: normalizeCode(code) } } }),
      );
      const [online, ...othersOnline] = found.filter((router) => router.online);
      if (online?.id && othersOnline.length === 0) return await claim(online.id, oldid);
      if (found.length === 0) go(routes.routerNotFound);
      else if (online) toast.error(t("ambiguousCode"));
      else return setStage(obstacleOf(found));
    } catch (failure) {
      setError(describeError(failure));
    }
    setStage("entering");
  }

  return { stage, error, activate, startAgain: () => setStage("entering") };
}
