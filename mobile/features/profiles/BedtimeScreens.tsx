import { formatClockMinutes, pathTo, unwrap } from "@porchlight/shared";
import type { ReactElement } from "react";
import { type Control, useController, useForm, useWatch } from "react-hook-form";
import { StyleSheet, View } from "react-native";
import { api, useOfflineReason } from "../../session";
import {
  Banner,
  Button,
  Card,
  Checkbox,
  EditPage,
  Inline,
  Segments,
  SelectField,
  Stack,
  Text,
} from "../../ui";
import { morning } from "../pause/blocked";
import { type ClockTime, dayName, describeNights, toClock, toMinutes } from "./bedtime";
import type { Profile } from "./profiles";
import { t } from "./strings";
import { WithProfile } from "./WithProfile";

export function SchoolNightsScreen(): ReactElement {
  return <WithProfile>{(profile) => <BedtimeForm profile={profile} kind="school" />}</WithProfile>;
}

export function WeekendsScreen(): ReactElement {
  return <WithProfile>{(profile) => <BedtimeForm profile={profile} kind="other" />}</WithProfile>;
}

interface Values extends ClockTime {
  hasBedtime: boolean;
  nights: boolean[];
}

const noBedtime = -1;
const suggestedTime = 21 * 60;
const sundayToThursday = [true, true, true, true, true, false, false];
const noon = 12 * 60;
const hours = Array.from({ length: 12 }, (_, index) => ({ value: index + 1, label: String(index + 1) }));
const minutes = Array.from({ length: 12 }, (_, index) => ({
  value: index * 5,
  label: String(index * 5).padStart(2, "0"),
}));

function BedtimeForm({ profile, kind }: { profile: Profile; kind: "school" | "other" }): ReactElement {
  const { bedtime, "bedtime-delay": delay } = profile.settings;
  const hasBedtime = bedtime[kind] !== noBedtime;
  const form = useForm<Values>({
    mode: "onChange",
    defaultValues: {
      ...toClock(hasBedtime ? bedtime[kind] : suggestedTime),
      hasBedtime,
      nights: bedtime["school-nights"],
    },
  });
  const offline = useOfflineReason();
  const locked = bedtime.enabled ? undefined : t("enableFirst");

  function save(values: Values): Promise<unknown> {
    const time = values.hasBedtime ? toMinutes(values) : noBedtime;
    const fields = kind === "school" ? { school: time, "school-nights": values.nights } : { other: time };
    return unwrap(api.POST("/v1/profile/cfg/bedtimes", { body: { id: profile.id, ...fields } }));
  }

  return (
    <EditPage
      title={t(kind)}
      subtitle={t("named", { name: profile.name })}
      back={pathTo("profileDetails", { profileId: profile.id })}
      form={form}
      save={save}
      success={t("bedtimeSet")}
      failure={t("bedtimeFailed")}
      disabled={offline ?? locked}
    >
      {locked && <Banner level="warning" message={locked} />}
      {delay !== 0 && <Banner message={t("delayGoes")} />}
      <TimeCard control={form.control} />
      {kind === "school" ? (
        <NightsCard control={form.control} />
      ) : (
        <OtherNights schoolNights={bedtime["school-nights"]} />
      )}
    </EditPage>
  );
}

function TimeCard({ control }: { control: Control<Values> }): ReactElement {
  const { field: hasBedtime } = useController({ control, name: "hasBedtime" });
  const { field: half } = useController({ control, name: "half" });
  const [hour, minute] = useWatch({ control, name: ["hour", "minute"] });
  const start = toMinutes({ hour, minute, half: half.value });
  const times = { start: formatClockMinutes(start), end: formatClockMinutes(morning) };
  return (
    <Card>
      <Checkbox label={t("hasBedtime")} checked={hasBedtime.value} onChange={hasBedtime.onChange} />
      {hasBedtime.value && (
        <>
          <Inline align="flex-end" wrap>
            <Stack grow style={styles.part}>
              <SelectField control={control} name="hour" label={t("hour")} options={hours} />
            </Stack>
            <Stack grow style={styles.part}>
              <SelectField control={control} name="minute" label={t("minute")} options={minutes} />
            </Stack>
            <View style={styles.half}>
              <Segments
                label={t("half")}
                options={(["am", "pm"] as const).map((value) => ({ value, label: t(value) }))}
                value={half.value}
                onChange={half.onChange}
              />
            </View>
          </Inline>
          {start >= morning && start < noon ? (
            <Banner level="warning" message={t("offAllDay", times)} />
          ) : (
            <Text variant="caption">{t("offBetween", times)}</Text>
          )}
        </>
      )}
    </Card>
  );
}

function NightsCard({ control }: { control: Control<Values> }): ReactElement {
  const { field, fieldState } = useController({
    control,
    name: "nights",
    rules: { validate: (nights) => nights.some(Boolean) || t("nightNeeded") },
  });
  return (
    <Card title={t("nights")} subtitle={t("nightsAbout")}>
      <View role="group" aria-label={t("nights")}>
        {field.value.map((chosen, day) => {
          const label = t("night", { day: dayName(day, "long") });
          const choose = (on: boolean): void =>
            field.onChange(field.value.map((was, each) => (each === day ? on : was)));
          return <Checkbox key={label} label={label} checked={chosen} onChange={choose} />;
        })}
      </View>
      {field.value.some((chosen, day) => chosen !== sundayToThursday[day]) && (
        <Button
          small
          variant="secondary"
          label={t("sundayToThursday")}
          onPress={() => field.onChange(sundayToThursday)}
        />
      )}
      {fieldState.error?.message && <Banner level="error" message={fieldState.error.message} />}
    </Card>
  );
}

function OtherNights({ schoolNights }: { schoolNights: boolean[] }): ReactElement {
  const nights = describeNights(schoolNights.map((night) => !night));
  return (
    <Text variant="caption">
      {t(schoolNights.every(Boolean) ? "noOtherNights" : "otherNights", { nights })}
    </Text>
  );
}

const styles = StyleSheet.create({ part: { minWidth: 80 }, half: { paddingBottom: 3 } });
