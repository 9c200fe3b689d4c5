import { isOnline, type Router } from "../session";
import { t } from "./strings";

type Firmware = Router["fw_status"];

/** The part of the firmware that is being replaced, if any. A percentage of -1 means unknown. */
export function updateInProgress({ fw }: Firmware): { image: string; percent: number } | undefined {
  if (fw.os.update || fw.os.pct > -1) return { image: t("imageOs"), percent: fw.os.pct };
  if (fw.recovery.update || fw.recovery.pct > -1)
    return { image: t("imageRecovery"), percent: fw.recovery.pct };
}

export function updateMessage(router: Router): string | undefined {
  const update = updateInProgress(router.fw_status);
  if (!update) return undefined;
  const progress = update.percent >= 0 ? t("percentComplete", { percent: update.percent }) : t("working");
  return t(isOnline(router) ? "updatingOnline" : "updatingOffline", { image: update.image, progress });
}
