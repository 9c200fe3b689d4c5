import type { ReactElement } from "react";
import { CardSlice, ListPage, Loaded } from "../../ui";
import { DeviceRow } from "./DeviceRow";
import { useDevices } from "./devices";
import { NoDevices } from "./NoDevices";
import { t } from "./strings";

export default function DeviceListScreen(): ReactElement {
  const query = useDevices();
  const devices = query.data ?? [];
  return (
    <ListPage
      title={t("title")}
      data={devices}
      keyExtractor={(device) => device.id}
      renderItem={({ item, index }) => (
        <CardSlice first={index === 0} last={index === devices.length - 1}>
          <DeviceRow device={item} controls />
        </CardSlice>
      )}
    >
      <Loaded query={query} failure={t("listFailed")}>
        {(loaded) => loaded.length === 0 && <NoDevices />}
      </Loaded>
    </ListPage>
  );
}
