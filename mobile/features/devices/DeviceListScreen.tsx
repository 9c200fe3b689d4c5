import { pathTo, touchTarget } from "@porchlight/shared";
import ChevronRight from "lucide-react-native/icons/chevron-right";
import { type ReactElement, useState } from "react";
import { StyleSheet, View } from "react-native";
import { can, useRouter } from "../../session";
import { Card, CardSlice, ListPage, Loaded, Row, Switch, space, Text, Touchable, useColors } from "../../ui";
import { useHousehold } from "../profiles/household";
import { useProfileIcon } from "../profiles/icons";
import type { Profile } from "../profiles/profiles";
import { DeviceRow } from "./DeviceRow";
import { DeviceSearch } from "./DeviceSearch";
import { isNew, isOld, type Line, linesOf, matching } from "./listing";
import { NoDevices } from "./NoDevices";
import { t } from "./strings";

export default function DeviceListScreen(): ReactElement {
  const household = useHousehold();
  const [search, setSearch] = useState("");
  const [showOld, setShowOld] = useState(false);
  const { devices = [], profiles = [] } = household.data ?? {};
  const current = devices.filter((device) => !isOld(device, profiles));
  const oldCount = devices.length - current.length;
  // A search looks through the old devices too.
  const shown = matching(showOld || search ? devices : current, search);
  return (
    <ListPage
      title={t("title")}
      subtitle={household.data && t("discovered", { count: devices.filter(isNew).length })}
      data={linesOf(profiles, (profile) => shown.filter((device) => device.profile === profile.id))}
      keyExtractor={(line) => line.key}
      renderItem={renderLine}
    >
      <Loaded query={household} failure={t("listFailed")} rows={6}>
        {() => (
          <>
            <DeviceSearch text={search} onChange={setSearch} total={devices.length} found={shown.length} />
            {oldCount > 0 && !search && (
              <Card rows>
                <Row
                  title={t("showOld")}
                  subtitle={t("old", { count: oldCount })}
                  trailing={<Switch label={t("showOld")} value={showOld} onChange={setShowOld} />}
                />
              </Card>
            )}
            {devices.length === 0 && <NoDevices />}
          </>
        )}
      </Loaded>
    </ListPage>
  );
}

function renderLine({ item }: { item: Line<Profile> }): ReactElement {
  if (!item.device) return <ProfileHeading profile={item.group} first={item.first} />;
  return (
    <CardSlice first={item.first} last={item.last}>
      <DeviceRow device={item.device} profile={item.group.name} />
    </CardSlice>
  );
}

function ProfileHeading({ profile, first }: { profile: Profile; first: boolean }): ReactElement {
  const colors = useColors();
  const Glyph = useProfileIcon(profile.icon);
  const linked = can(useRouter(), "PROFILES");
  const Frame = linked ? Touchable : View;
  return (
    <Frame
      {...(linked && { to: pathTo("profileDetails", { profileId: profile.id }) })}
      style={[styles.heading, !first && styles.apart]}
    >
      <Glyph size={20} color={profile.blocked ? colors.amber : colors.primary} />
      <Text variant="heading" level={2} style={styles.name}>
        {profile.name}
      </Text>
      {linked && <ChevronRight size={18} color={colors.borderStrong} />}
    </Frame>
  );
}

const styles = StyleSheet.create({
  heading: {
    flexDirection: "row",
    alignItems: "center",
    alignSelf: "flex-start",
    gap: space.sm,
    maxWidth: "100%",
    minHeight: touchTarget,
    padding: space.xs,
  },
  apart: { marginTop: space.lg },
  name: { flexShrink: 1 },
});
