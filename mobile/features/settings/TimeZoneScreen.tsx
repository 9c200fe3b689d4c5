import { formatTime, routes, unwrap, validateTimezone } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import Clock from "lucide-react-native/icons/clock";
import Search from "lucide-react-native/icons/search";
import SearchX from "lucide-react-native/icons/search-x";
import { type ReactElement, useMemo, useState } from "react";
import { useController, useForm } from "react-hook-form";
import { View } from "react-native";
import { api, hasWifi, useOfflineReason, useRouter } from "../../session";
import { Card, Checkbox, EditPage, EmptyState, Input, Loaded, RadioGroup, Row, space } from "../../ui";
import { t } from "./strings";
import { cityOf, countryName, groupZones, offsetLabel, type Zone } from "./timeZones";

export default function TimeZoneScreen(): ReactElement {
  const router = useRouter();
  const form = useForm({
    mode: "onChange",
    defaultValues: { timezone: router.timezone, moveCountry: false },
  });
  const timezone = useController({
    control: form.control,
    name: "timezone",
    rules: { validate: validateTimezone },
  });
  const moveCountry = useController({ control: form.control, name: "moveCountry" });
  const zones = useQuery({
    queryKey: ["timeZones"],
    queryFn: () => unwrap(api.GET("/v1/client/timezones")),
    staleTime: "static",
  });

  function otherCountry(name: string): string | undefined {
    const country = zones.data?.find((zone) => zone.name === name)?.country;
    return hasWifi(router) && country && country !== router.country ? country : undefined;
  }

  function choose(name: string): void {
    timezone.field.onChange(name);
    moveCountry.field.onChange(name !== router.timezone && otherCountry(name) !== undefined);
  }

  const chosen = timezone.field.value;
  const country = otherCountry(chosen);
  return (
    <EditPage
      title={t("timeZone")}
      subtitle={t("timeZoneAbout")}
      back={routes.settings}
      form={form}
      disabled={useOfflineReason()}
      save={(values) => {
        const body = { id: router.id, timezone: chosen, country: values.moveCountry ? country : undefined };
        return unwrap(api.POST("/v1/adapter/cfg/locale", { body }));
      }}
      success={t("timeZoneSaved")}
      failure={t("timeZoneFailed")}
    >
      <Card rows>
        <Row icon={Clock} title={cityOf(chosen)} subtitle={chosen} />
        {country && (
          <View style={inset}>
            <Checkbox
              label={t("country", { country: countryName(country) })}
              description={t("countryHint")}
              checked={moveCountry.field.value}
              onChange={moveCountry.field.onChange}
            />
          </View>
        )}
      </Card>
      <Loaded query={zones} failure={t("zonesFailed")}>
        {(all) => <ZonePicker zones={all} value={chosen} onChange={choose} />}
      </Loaded>
    </EditPage>
  );
}

const inset = { paddingHorizontal: space.lg, paddingVertical: space.xs };

/** A search that finds no more than this shows them all; otherwise one offset opens at a time. */
const fewZones = 40;

function ZonePicker(props: { zones: Zone[]; value: string; onChange(name: string): void }): ReactElement {
  const { zones, value, onChange } = props;
  const [search, setSearch] = useState("");
  const [openOffset, setOpenOffset] = useState<number>();
  const groups = useMemo(() => groupZones(zones, search), [zones, search]);
  const few = groups.flatMap(([, members]) => members).length <= fewZones;
  return (
    <>
      <Input
        hideLabel
        icon={Search}
        label={t("findZone")}
        placeholder={t("findZoneExample")}
        value={search}
        onChangeText={setSearch}
      />
      <Card rows>
        {groups.map(([offset, members]) => {
          const open = few || offset === openOffset;
          return (
            <View key={offset}>
              <Row
                title={offsetLabel(offset)}
                value={t("localTime", { time: formatTime(Date.now() / 1000 + offset, "UTC") })}
                {...(!few && { expanded: open, onPress: () => setOpenOffset(open ? undefined : offset) })}
              />
              {open && (
                <View style={inset}>
                  <RadioGroup
                    label={offsetLabel(offset)}
                    value={value}
                    onChange={onChange}
                    options={members.map(({ name, country }) => ({
                      value: name,
                      label: cityOf(name),
                      description: countryName(country) || undefined,
                    }))}
                  />
                </View>
              )}
            </View>
          );
        })}
        {groups.length === 0 && (
          <EmptyState icon={SearchX} tone="neutral" title={t("noZones")} description={t("noZonesAbout")} />
        )}
      </Card>
    </>
  );
}
