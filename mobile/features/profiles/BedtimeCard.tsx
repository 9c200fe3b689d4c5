import { formatClockMinutes, pathTo, unwrap } from "@porchlight/shared";
import AlarmClock from "lucide-react-native/icons/alarm-clock";
import Backpack from "lucide-react-native/icons/backpack";
import Moon from "lucide-react-native/icons/moon";
import Popcorn from "lucide-react-native/icons/popcorn";
import Undo from "lucide-react-native/icons/undo-2";
import type { ReactElement } from "react";
import { api, useOfflineReason } from "../../session";
import { Button, Card, ChangeStatus, Row, Text, ToggleRow, useChange } from "../../ui";
import { morning } from "../pause/blocked";
import { describeNights, describeTonight } from "./bedtime";
import { DelayButtons } from "./DelayButtons";
import { changeProfile, type Profile } from "./profiles";
import { t } from "./strings";

const timeOf = (minutes: number): string => (minutes < 0 ? t("noBedtime") : formatClockMinutes(minutes));

export function BedtimeCard({ profile }: { profile: Profile }): ReactElement {
  const { id: profileId } = profile;
  const { enabled, school, other, "school-nights": nights, tonight } = profile.settings.bedtime;
  const delay = profile.settings["bedtime-delay"];
  const offline = useOfflineReason();
  const change = useChange();
  const locked = !enabled && t("enableFirst");

  function removeDelay(): void {
    const body = { id: profileId, delay: 0 };
    void change.run(() => unwrap(api.POST("/v1/profile/cfg/bedtime-delay", { body })), {
      success: t("delayRemoved"),
      failure: t("delayFailed"),
    });
  }

  return (
    <Card rows>
      <ToggleRow
        icon={Moon}
        tone="amber"
        title={t("bedtime")}
        subtitle={t("bedtimeAbout", { time: formatClockMinutes(morning) })}
        value={enabled}
        disabled={offline}
        save={(bedtime) => changeProfile({ id: profileId, bedtime })}
        options={(on) => ({ success: t(on ? "bedtimeSet" : "bedtimeRemoved"), failure: t("bedtimeFailed") })}
      />
      {enabled && (
        <Row
          icon={AlarmClock}
          tone="amber"
          title={t("tonight")}
          subtitle={
            <>
              <Text variant="caption">{describeTonight(profile)}</Text>
              <ChangeStatus status={change.status} />
            </>
          }
          trailing={<DelayButtons profile={profile} change={change} />}
        />
      )}
      {tonight && delay !== 0 && (
        <Row
          icon={Undo}
          tone="neutral"
          title={t("usually", { time: timeOf(tonight.minutes - delay) })}
          trailing={
            <Button
              small
              variant="neutral"
              label={t("reset")}
              aria-label={t("resetNamed")}
              disabled={change.busy || offline}
              onPress={removeDelay}
            />
          }
        />
      )}
      <Row
        icon={Backpack}
        title={t("school")}
        subtitle={describeNights(nights)}
        value={timeOf(school)}
        disabled={locked}
        to={pathTo("profileSchoolNights", { profileId })}
      />
      <Row
        icon={Popcorn}
        title={t("other")}
        subtitle={describeNights(nights.map((night) => !night))}
        value={timeOf(other)}
        disabled={locked}
        to={pathTo("profileWeekends", { profileId })}
      />
    </Card>
  );
}
