import type { ReactElement } from "react";
import type { Change } from "../../ui";
import { PauseButton } from "../pause/PauseButton";
import { changeProfile, type Profile } from "./profiles";
import { t } from "./strings";

export function ProfilePauseButton({ profile, change }: { profile: Profile; change: Change }): ReactElement {
  return (
    <PauseButton
      name={profile.name}
      paused={profile.settings["internet-pause"] !== 0}
      description={t("pauseDescription")}
      change={change}
      send={(length) => changeProfile({ id: profile.id, "internet-pause": length })}
    />
  );
}
