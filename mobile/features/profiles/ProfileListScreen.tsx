import { routes } from "@porchlight/shared";
import Plus from "lucide-react-native/icons/plus";
import type { ReactElement } from "react";
import { Button, Card, Loaded, Page, useLayout } from "../../ui";
import { useHousehold } from "./household";
import { NoProfiles } from "./NoProfiles";
import { ProfileColumns, ProfileRow } from "./ProfileRow";
import { t } from "./strings";

export default function ProfileListScreen(): ReactElement {
  const { compact } = useLayout();
  return (
    <Page
      title={t("title")}
      actions={<Button small icon={Plus} label={t("create")} to={routes.profileCreate} />}
    >
      <Loaded query={useHousehold()} failure={t("listFailed")}>
        {({ profiles, devicesOf }) => {
          const rows = (system: boolean): ReactElement[] =>
            profiles
              .filter((profile) => profile.system === system)
              .map((profile) => (
                <ProfileRow key={profile.id} profile={profile} devices={devicesOf(profile)} inTable />
              ));
          const created = rows(false);
          return (
            <>
              <Card rows>
                {created.length > 0 && !compact && <ProfileColumns />}
                {created.length > 0 ? created : <NoProfiles />}
              </Card>
              <Card rows title={t("system")} subtitle={t("systemAbout")}>
                {rows(true)}
              </Card>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
