import type { ClientConfig, Session } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { loadPush } from "../platform/push";
import { api, serverAddress, sessions } from "./api";
import { t } from "./strings";

/** Null when nobody is signed in. */
export function useSession(): Session | null {
  return useSyncExternalStore(sessions.subscribe, sessions.current);
}

const requiredSettings = ["app_key", "environment"] as const;

/** The server's public settings, such as whether it bills. Undefined until they have loaded. */
export function useConfig(): ClientConfig | undefined {
  const address = serverAddress.useValue();
  const { data } = useQuery({
    queryKey: ["config", address],
    queryFn: api.config,
    enabled: address !== "",
    staleTime: "static",
  });
  const missing = data ? requiredSettings.filter((name) => !data[name]) : [];
  if (missing.length > 0) throw new Error(t("configurationMissing", { names: missing.join(", ") }));
  return data;
}

export async function signOut(): Promise<void> {
  // Ending the session unregisters the phone. This covers a server that is out of reach.
  void loadPush?.()
    .then((push) => push.discardToken())
    .catch(() => undefined);
  await api.logout();
}
