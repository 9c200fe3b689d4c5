import { pathTo, routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useParams, useSetParams } from "../../navigation";
import {
  Button,
  ChangeStatus,
  IconTile,
  Inline,
  Page,
  Stack,
  Tabs,
  Text,
  Touchable,
  useChange,
} from "../../ui";
import type { Household } from "../profiles/household";
import { useProfileIcon } from "../profiles/icons";
import type { Profile } from "../profiles/profiles";
import { UsagePanel } from "../usage/UsagePanel";
import { DeviceFacts } from "./DeviceFacts";
import { DevicePauseButton } from "./DevicePauseButton";
import { DeviceSettings } from "./DeviceSettings";
import { type Device, isPaused, nameOf, statusOf, toneOf } from "./devices";
import { iconOf } from "./deviceTypes";
import { t } from "./strings";
import { WithDevice } from "./WithDevice";

const tabs = ["usage", "settings", "nerd"] as const;

export default function DeviceScreen(): ReactElement {
  return (
    <WithDevice>{(device, household) => <DevicePage device={device} household={household} />}</WithDevice>
  );
}

function DevicePage({ device, household }: { device: Device; household: Household }): ReactElement {
  const params = useParams();
  const setParams = useSetParams();
  const pause = useChange();
  const tab = tabs.find((name) => name === params.tab) ?? "settings";
  const name = nameOf(device);
  const profile = household.profileOf(device);
  return (
    <Page
      title={name}
      back={routes.deviceList}
      leading={
        <Touchable
          to={pathTo("deviceIdentify", { deviceId: device.id })}
          aria-label={t("identify", { name })}
        >
          <IconTile icon={iconOf(device)} tone={toneOf(device)} size={48} />
        </Touchable>
      }
      actions={<DevicePauseButton device={device} change={pause} />}
    >
      <Inline wrap justify="space-between">
        <Stack gap="xs" style={{ maxWidth: "100%" }}>
          <Text color={isPaused(device) ? "amber" : "inkMuted"}>{statusOf(device, profile?.name)}</Text>
          <ChangeStatus status={pause.status} />
        </Stack>
        {profile && <ProfileLink profile={profile} />}
      </Inline>
      <Tabs
        label={t("sections")}
        options={tabs.map((value) => ({ value, label: t(value) }))}
        value={tab}
        onChange={(chosen) => setParams({ tab: chosen })}
      />
      {tab === "usage" && <UsagePanel of="device" id={device.id} />}
      {tab === "settings" && <DeviceSettings device={device} household={household} />}
      {tab === "nerd" && <DeviceFacts device={device} />}
    </Page>
  );
}

function ProfileLink({ profile }: { profile: Profile }): ReactElement {
  return (
    <Button
      small
      variant="secondary"
      icon={useProfileIcon(profile.icon)}
      label={t("profileLink", { name: profile.name })}
      to={pathTo("profileDetails", { profileId: profile.id })}
    />
  );
}
