import { routes } from "@porchlight/shared";
import SearchX from "lucide-react-native/icons/search-x";
import type { ReactElement } from "react";
import { useParams } from "../../navigation";
import { Button, EmptyState, Loaded, Page } from "../../ui";
import { type Household, useHousehold } from "../profiles/household";
import type { Device } from "./devices";
import { t } from "./strings";

/** Finds the device that the address names, and stands in for its page until then. */
export function WithDevice(props: {
  children(device: Device, household: Household): ReactElement;
}): ReactElement {
  const { deviceId } = useParams();
  const household = useHousehold();
  const device = household.data?.devices.find(({ id }) => id === deviceId);
  if (device && household.data) return props.children(device, household.data);
  return (
    <Page title={t("device")} back={routes.deviceList}>
      <Loaded query={household.freshOnly} failure={t("loadFailed")}>
        {() => (
          <EmptyState icon={SearchX} tone="neutral" title={t("notFound")} description={t("notFoundAbout")}>
            <Button small variant="secondary" label={t("allDevices")} to={routes.deviceList} />
          </EmptyState>
        )}
      </Loaded>
    </Page>
  );
}
