import { routes } from "@porchlight/shared";
import SearchX from "lucide-react-native/icons/search-x";
import type { ReactElement } from "react";
import { useParams } from "../../navigation";
import { Button, EmptyState, Loaded, Page } from "../../ui";
import { type Household, useHousehold } from "./household";
import type { Profile } from "./profiles";
import { t } from "./strings";

/** Finds the profile that the address names, and stands in for its page until then. */
export function WithProfile(props: {
  children(profile: Profile, household: Household): ReactElement;
}): ReactElement {
  const { profileId } = useParams();
  const household = useHousehold();
  const profile = household.data?.profiles.find(({ id }) => id === profileId);
  if (profile && household.data) return props.children(profile, household.data);
  return (
    <Page title={t("profile")} back={routes.profileList}>
      <Loaded query={household.freshOnly} failure={t("loadFailed")}>
        {() => (
          <EmptyState icon={SearchX} tone="neutral" title={t("notFound")} description={t("notFoundAbout")}>
            <Button small variant="secondary" label={t("allProfiles")} to={routes.profileList} />
          </EmptyState>
        )}
      </Loaded>
    </Page>
  );
}
