import { unwrap } from "@porchlight/shared";
import RotateCw from "lucide-react-native/icons/rotate-cw";
import { type ReactElement, useState } from "react";
import { api, isOnline, routersKey, useOfflineReason, useRouter } from "../../session";
import { Button, confirm, LoadingOverlay, useChange } from "../../ui";
import { t } from "./strings";

/** A restart takes up to two minutes; this many polls allow three. */
const tries = 120;

export function RestartButton(): ReactElement {
  const router = useRouter();
  const offline = useOfflineReason();
  const change = useChange();
  const [hidden, setHidden] = useState(false);

  // A quick restart can fall between two polls, so what counts is a new connection.
  async function hasReturned(): Promise<boolean> {
    const [now] = await unwrap(api.GET("/v2/adapter/list", { params: { query: { id: router.id } } }));
    return now !== undefined && isOnline(now) && now.services.online.since !== router.services.online.since;
  }

  async function restart(): Promise<void> {
    const question = { title: t("restartTitle"), description: t("restartDescription") };
    if (!(await confirm({ ...question, confirmLabel: t("restart") }))) return;
    setHidden(false);
    await change.run(() => unwrap(api.POST("/v1/adapter/reset", { body: { id: router.id, reboot: true } })), {
      until: hasReturned,
      tries,
      reread: [routersKey],
      success: t("restarted"),
      failure: t("restartFailed"),
    });
  }

  return (
    <>
      <Button
        small
        variant="neutral"
        icon={RotateCw}
        label={t("restart")}
        busy={change.busy}
        disabled={offline}
        onPress={restart}
      />
      {change.busy && !hidden && (
        <LoadingOverlay
          message={t("restarting")}
          detail={t("restartingDetail")}
          action={<Button small variant="quiet" label={t("hide")} onPress={() => setHidden(true)} />}
        />
      )}
    </>
  );
}
