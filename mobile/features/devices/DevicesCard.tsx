import { routes } from "@porchlight/shared";
import { type ReactElement, useState } from "react";
import { can, useRouter } from "../../session";
import { Button, Card, Loaded, Row, Rows, useLayout } from "../../ui";
import { useHousehold } from "../profiles/household";
import { DeviceRow } from "./DeviceRow";
import { type Device, hasOwnPause } from "./devices";
import { isNew, isOld, mostNotable } from "./listing";
import { NoDevices } from "./NoDevices";
import { t } from "./strings";

const moreAtATime = 30;

const weight = (device: Device): number =>
  4 * Number(hasOwnPause(device)) + 2 * Number(isNew(device)) + Number(device.online);

/** Home's list. Without the DEVICES permission there is no list screen, so this one grows in place. */
export function DevicesCard(): ReactElement {
  const controls = can(useRouter(), "DEVICES");
  const household = useHousehold();
  const [added, setAdded] = useState(0);
  const room = (useLayout().compact ? 6 : 8) + added;
  const discovered = household.data?.devices.filter(isNew).length;
  return (
    <Card
      rows
      title={t("title")}
      subtitle={discovered ? t("discovered", { count: discovered }) : undefined}
      action={controls && <Button small variant="quiet" label={t("seeAll")} to={routes.deviceList} />}
    >
      <Loaded query={household} failure={t("listFailed")}>
        {({ devices, profiles, profileOf }) => {
          const current = devices.filter((device) => !isOld(device, profiles));
          return (
            <Rows>
              {mostNotable(current, room, weight).map((device) => (
                <DeviceRow key={device.id} device={device} profile={profileOf(device)?.name} showProfile />
              ))}
              {current.length > room && (
                <Row
                  title={t("more", { count: current.length - room })}
                  {...(controls
                    ? { to: routes.deviceList }
                    : { onPress: () => setAdded(added + moreAtATime) })}
                />
              )}
              {current.length === 0 && <NoDevices />}
            </Rows>
          );
        }}
      </Loaded>
    </Card>
  );
}
