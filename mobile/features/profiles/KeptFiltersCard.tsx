import type { ReactElement } from "react";
import { useOfflineReason } from "../../session";
import { Card, confirm, ToggleRow } from "../../ui";
import { filters } from "./filters";
import { changeProfile, useProfiles } from "./profiles";
import { t } from "./strings";

/** Content filters outlive a plan. With the profile screens locked, this is where they are switched off. */
export function KeptFiltersCard(): ReactElement | null {
  const offline = useOfflineReason();
  const kept = (useProfiles().data ?? []).flatMap((profile) =>
    filters.filter(({ setting }) => profile.settings[setting]).map((filter) => ({ ...filter, profile })),
  );
  if (kept.length === 0) return null;
  return (
    <Card rows title={t("filtersKept")} subtitle={t("filtersKeptAbout")}>
      {kept.map(({ profile: { id, name }, setting, icon }) => (
        <ToggleRow
          key={id + setting}
          icon={icon}
          title={t("filterOf", { filter: t(setting), name })}
          value
          disabled={offline}
          confirm={() => confirm({ title: t("filterOffTitle"), description: t("filterOffAbout") })}
          save={() => changeProfile({ id, [setting]: false })}
          options={() => ({ failure: t("updateFailed") })}
        />
      ))}
    </Card>
  );
}
