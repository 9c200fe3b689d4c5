import { formatClockMinutes, unwrap } from "@porchlight/shared";
import { useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { StyleSheet } from "react-native";
import { api, useOfflineReason } from "../../session";
import { Button, type Change, Inline, space, toast } from "../../ui";
import { morning } from "../pause/blocked";
import { minutesPerDay } from "./bedtime";
import { householdKeys } from "./household";
import { type Profile, profilesKey } from "./profiles";
import { t } from "./strings";

const step = 30;

/** −30 and +30, for a profile that has a bedtime tonight. */
export function DelayButtons({ profile, change }: { profile: Profile; change: Change }): ReactElement | null {
  const { id, name } = profile;
  const { tonight } = profile.settings.bedtime;
  const offline = useOfflineReason();
  const queries = useQueryClient();
  if (!tonight) return null;

  // The server adds, so the phone's clock and zone play no part, and two parents' presses both count.
  async function move(add: number): Promise<void> {
    const send = (): Promise<unknown> =>
      unwrap(api.POST("/v1/profile/cfg/bedtime-delay", { body: { id, add } }));
    if (!(await change.run(send, { failure: t("delayFailed"), reread: householdKeys }))) return;
    const settings = queries
      .getQueryData<Profile[]>([...profilesKey, profile.adapter])
      ?.find((known) => known.id === id)?.settings;
    if (!settings?.bedtime.tonight) return;
    const time = formatClockMinutes(settings.bedtime.tonight.minutes);
    if (settings["bedtime-delay"] === 0) toast.success(t("delayRemoved"));
    else toast.success(t(add > 0 ? "delayed" : "broughtForward", { time }));
  }

  const notEarlier = tonight.started
    ? t("alreadyStarted")
    : tonight.minutes - step < morning && t("tooEarly");
  const notLater = tonight.minutes + step >= minutesPerDay + morning && t("tooLate");
  return (
    <Inline>
      <Button
        small
        variant="secondary"
        label={t("minus")}
        aria-label={t("earlier", { name })}
        disabled={change.busy || offline || notEarlier}
        onPress={() => move(-step)}
        style={styles.button}
      />
      <Button
        small
        variant="secondary"
        label={t("plus")}
        aria-label={t("later", { name })}
        disabled={change.busy || offline || notLater}
        onPress={() => move(step)}
        style={styles.button}
      />
    </Inline>
  );
}

const styles = StyleSheet.create({ button: { paddingHorizontal: space.md } });
