import { routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { Button, Card, Loaded, Rows, useLayout } from "../../ui";
import { mostNotable } from "../devices/listing";
import { useHousehold } from "./household";
import { NoProfiles } from "./NoProfiles";
import { ProfileRow } from "./ProfileRow";
import type { Profile } from "./profiles";
import { t } from "./strings";

const weight = ({ blocked, settings }: Profile): number => (blocked ? 2 : settings.bedtime.tonight ? 1 : 0);

export function ProfilesCard(): ReactElement {
  const room = useLayout().compact ? 2 : 4;
  return (
    <Card
      rows
      title={t("title")}
      action={
        <Button
          small
          variant="quiet"
          label={t("seeAll")}
          aria-label={t("allProfiles")}
          to={routes.profileList}
        />
      }
    >
      <Loaded query={useHousehold()} failure={t("listFailed")} rows={2}>
        {({ profiles, devicesOf }) => {
          const inUse = profiles.filter(
            (profile) => !profile.system || profile.blocked || devicesOf(profile).length > 0,
          );
          return (
            <Rows>
              {mostNotable(inUse, room, weight).map((profile) => (
                <ProfileRow key={profile.id} profile={profile} devices={devicesOf(profile)} />
              ))}
              {profiles.every((profile) => profile.system) && <NoProfiles />}
            </Rows>
          );
        }}
      </Loaded>
    </Card>
  );
}
