import { pathTo } from "@porchlight/shared";
import Plus from "lucide-react-native/icons/plus";
import X from "lucide-react-native/icons/x";
import { memo, type ReactElement, useState } from "react";
import { StyleSheet } from "react-native";
import { useOfflineReason } from "../../session";
import { Button, CardSlice, ChangeStatus, IconButton, ListPage, Row, space, Text, useChange } from "../../ui";
import { DeviceSearch } from "../devices/DeviceSearch";
import { type Device, nameOf, statusOf, toneOf } from "../devices/devices";
import { iconOf } from "../devices/deviceTypes";
import { linesOf, matching } from "../devices/listing";
import { NoDevices } from "../devices/NoDevices";
import type { Household } from "./household";
import { MoveButton, moveDevice } from "./MoveButton";
import type { Profile } from "./profiles";
import { t } from "./strings";
import { WithProfile } from "./WithProfile";

const groups = [
  { id: "inProfile", members: true },
  { id: "elsewhere", members: false },
] as const;

export default function ManageDevicesScreen(): ReactElement {
  return (
    <WithProfile>
      {(profile, household) => <ManagePage profile={profile} household={household} />}
    </WithProfile>
  );
}

function ManagePage({
  profile,
  household: { devices, profiles },
}: {
  profile: Profile;
  household: Household;
}): ReactElement {
  const [search, setSearch] = useState("");
  const shown = matching(devices, search);
  return (
    <ListPage
      title={t("manage")}
      subtitle={t("named", { name: profile.name })}
      back={pathTo("profileDetails", { profileId: profile.id })}
      data={linesOf([...groups], ({ members }) =>
        shown.filter((device) => (device.profile === profile.id) === members),
      )}
      keyExtractor={(line) => line.key}
      renderItem={({ item }) =>
        item.device ? (
          <CardSlice first={item.first} last={item.last}>
            <MovableRow device={item.device} profile={profile} profiles={profiles} />
          </CardSlice>
        ) : (
          <Text variant="heading" level={2} style={[styles.heading, !item.first && styles.apart]}>
            {t(item.group.id)}
          </Text>
        )
      }
    >
      <DeviceSearch text={search} onChange={setSearch} total={devices.length} found={shown.length} />
      {devices.length === 0 && <NoDevices />}
    </ListPage>
  );
}

const MovableRow = memo(function MovableRow(props: {
  device: Device;
  profile: Profile;
  profiles: Profile[];
}): ReactElement {
  const { device, profile, profiles } = props;
  const change = useChange();
  const offline = useOfflineReason();
  const name = nameOf(device);
  const current = profiles.find(({ id }) => id === device.profile);
  const home = profiles.find(({ role }) => role === (device.guest ? "guests" : "household"));
  const member = device.profile === profile.id;
  return (
    <Row
      icon={iconOf(device)}
      tone={toneOf(device)}
      title={name}
      subtitle={
        <>
          <Text variant="caption">
            {[member ? statusOf(device) : current?.name, !device.name && device.brand]
              .filter(Boolean)
              .join(" · ")}
          </Text>
          <ChangeStatus status={change.status} />
        </>
      }
      trailing={
        member ? (
          <>
            <MoveButton device={device} profiles={profiles} change={change} />
            {home && !profile.system && (
              <IconButton
                icon={X}
                label={t("removeNamed", { name })}
                disabled={change.busy || offline}
                onPress={() => moveDevice(change, device, home)}
              />
            )}
          </>
        ) : (
          <Button
            small
            variant="secondary"
            icon={Plus}
            label={t("add")}
            aria-label={t("addNamed", { name })}
            busy={change.busy}
            disabled={offline}
            onPress={() => moveDevice(change, device, profile)}
          />
        )
      }
    />
  );
});

const styles = StyleSheet.create({
  heading: { paddingHorizontal: space.xs, paddingBottom: space.md },
  apart: { marginTop: space.xl },
});
