import { useMemo } from "react";
import { type Device, devicesKey, useDevices } from "../devices/devices";
import { useProfileIcons } from "./icons";
import { type Profile, profilesKey, useProfiles } from "./profiles";

/** All that a pause or a delay alters, so that "Done!" waits for no chart. */
export const householdKeys = [devicesKey, profilesKey];

/** The selected router's devices and profiles, together. */
export interface Household {
  devices: Device[];
  profiles: Profile[];
  profileOf(device: Device): Profile | undefined;
  devicesOf(profile: Profile): Device[];
}

interface HouseholdQuery {
  data: Household | undefined;
  error: unknown;
  refetch(): unknown;
}

/** `freshOnly` has no data until this screen has read its own: a new device is not yet in an older list. */
export function useHousehold(): HouseholdQuery & { freshOnly: HouseholdQuery } {
  // Asked for now, so that the pictures arrive with the rows.
  useProfileIcons();
  const queries = [useDevices(), useProfiles()] as const;
  const [devices, profiles] = [queries[0].data, queries[1].data];
  const data = useMemo(
    (): Household | undefined =>
      devices &&
      profiles && {
        devices,
        profiles,
        profileOf: (device) => profiles.find(({ id }) => id === device.profile),
        devicesOf: ({ id }) => devices.filter((device) => device.profile === id),
      },
    [devices, profiles],
  );
  const error = queries[0].error ?? queries[1].error;
  const refetch = (): unknown => queries.map((query) => query.refetch());
  const fresh = queries.every((query) => query.isFetchedAfterMount) && !error;
  return { data, error, refetch, freshOnly: { data: fresh ? data : undefined, error, refetch } };
}
