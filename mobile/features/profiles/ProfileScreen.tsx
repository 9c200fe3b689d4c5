import { pathTo, routes } from "@porchlight/shared";
import MonitorSmartphone from "lucide-react-native/icons/monitor-smartphone";
import Pencil from "lucide-react-native/icons/pencil";
import type { ReactElement } from "react";
import { useParams, useSetParams } from "../../navigation";
import { Button, CardSlice, EmptyState, IconTile, Inline, ListPage, Stack, Tabs, useChange } from "../../ui";
import { DeviceRow } from "../devices/DeviceRow";
import type { Device } from "../devices/devices";
import { UsagePanel } from "../usage/UsagePanel";
import { useProfileIcon } from "./icons";
import { ProfilePauseButton } from "./ProfilePauseButton";
import { ProfileSettings } from "./ProfileSettings";
import { ProfileStatus } from "./ProfileStatus";
import type { Profile } from "./profiles";
import { t } from "./strings";
import { WithProfile } from "./WithProfile";

const tabs = ["usage", "settings", "devices"] as const;

export default function ProfileScreen(): ReactElement {
  return (
    <WithProfile>
      {(profile, { devicesOf }) => <ProfilePage profile={profile} devices={devicesOf(profile)} />}
    </WithProfile>
  );
}

function ProfilePage({ profile, devices }: { profile: Profile; devices: Device[] }): ReactElement {
  const params = useParams();
  const setParams = useSetParams();
  const pause = useChange();
  const tab = tabs.find((name) => name === params.tab?.toLowerCase()) ?? "settings";
  const { id: profileId, name } = profile;
  return (
    <ListPage
      title={name}
      back={routes.profileList}
      leading={
        <IconTile
          icon={useProfileIcon(profile.icon)}
          tone={profile.blocked ? "amber" : "primary"}
          size={48}
        />
      }
      actions={<ProfilePauseButton profile={profile} change={pause} />}
      data={tab === "devices" ? devices : []}
      keyExtractor={(device) => device.id}
      renderItem={({ item, index }) => (
        <CardSlice first={index === 0} last={index === devices.length - 1}>
          <DeviceRow device={item} profile={name} />
        </CardSlice>
      )}
    >
      <Inline>
        <Stack grow gap="xs">
          <ProfileStatus profile={profile} devices={devices} pause={pause} variant="body" />
        </Stack>
        <Button
          small
          variant="secondary"
          icon={Pencil}
          label={t("edit")}
          aria-label={t("editNamed", { name })}
          to={pathTo("profileEdit", { profileId })}
        />
      </Inline>
      <Tabs
        label={t("sections")}
        options={tabs.map((value) => ({ value, label: t(value) }))}
        value={tab}
        onChange={(chosen) => setParams({ tab: chosen })}
      />
      {tab === "usage" && <UsagePanel of="profile" id={profileId} />}
      {tab === "settings" && <ProfileSettings profile={profile} hasDevices={devices.length > 0} />}
      {tab === "devices" && <ManageLink profileId={profileId} empty={devices.length === 0} />}
    </ListPage>
  );
}

function ManageLink({ profileId, empty }: { profileId: string; empty: boolean }): ReactElement {
  const to = pathTo("profileManage", { profileId });
  if (!empty) return <Button small variant="secondary" label={t("manage")} to={to} />;
  return (
    <EmptyState icon={MonitorSmartphone} title={t("emptyTitle")}>
      <Button small label={t("addDevices")} to={to} />
    </EmptyState>
  );
}
