import { pathTo } from "@porchlight/shared";
import Trash from "lucide-react-native/icons/trash";
import type { ReactElement } from "react";
import { useOfflineReason } from "../../session";
import { Banner, Button, Card, Inline, ToggleRow } from "../../ui";
import { BedtimeCard } from "./BedtimeCard";
import { filters } from "./filters";
import { changeProfile, type Profile } from "./profiles";
import { t } from "./strings";
import { useDeleteProfile } from "./useDeleteProfile";

export function ProfileSettings({
  profile,
  hasDevices,
}: {
  profile: Profile;
  hasDevices: boolean;
}): ReactElement {
  const { id, system } = profile;
  const offline = useOfflineReason();
  const deletion = useDeleteProfile(profile, hasDevices);
  return (
    <>
      {system && <Banner message={t(profile.role === "guests" ? "guestsAbout" : "householdAbout")} />}
      {!system && !hasDevices && (
        <Banner
          message={t("empty")}
          action={{ label: t("addDevices"), to: pathTo("profileManage", { profileId: id }) }}
        />
      )}
      <BedtimeCard profile={profile} />
      <Card rows title={t("filters")}>
        {filters.map(({ setting, icon }) => (
          <ToggleRow
            key={setting}
            icon={icon}
            title={t(setting)}
            subtitle={t(`${setting}About`)}
            value={profile.settings[setting]}
            disabled={offline}
            save={(on) => changeProfile({ id, [setting]: on })}
            options={() => ({ failure: t("updateFailed") })}
          />
        ))}
      </Card>
      {!system && (
        <Inline justify="center">
          <Button
            small
            variant="dangerQuiet"
            icon={Trash}
            label={t("deleteProfile")}
            busy={deletion.busy}
            onPress={deletion.ask}
          />
        </Inline>
      )}
    </>
  );
}
