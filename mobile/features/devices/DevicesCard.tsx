import { routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { can, useRouter } from "../../session";
import { Button, Card, Loaded, Rows } from "../../ui";
import { DeviceRow } from "./DeviceRow";
import { useDevices } from "./devices";
import { NoDevices } from "./NoDevices";
import { t } from "./strings";

const mostOnHome = 8;

/** Home's list. Without the DEVICES permission it is a plain list of them all. */
export function DevicesCard(): ReactElement {
  const controls = can(useRouter(), "DEVICES");
  return (
    <Card
      rows
      title={t("title")}
      action={controls && <Button small variant="quiet" label={t("seeAll")} to={routes.deviceList} />}
    >
      <Loaded query={useDevices()} failure={t("listFailed")}>
        {(devices) => (
          <Rows>
            {devices.slice(0, controls ? mostOnHome : undefined).map((device) => (
              <DeviceRow key={device.id} device={device} controls={controls} />
            ))}
            {devices.length === 0 && <NoDevices />}
          </Rows>
        )}
      </Loaded>
    </Card>
  );
}
