import { browserSessionStorage, createApi, createSessionStore, type Session } from "@porchlight/shared";
import { useSyncExternalStore } from "react";

export const sessions = createSessionStore(browserSessionStorage);

let onSessionExpired: (() => void) | undefined;
const expiry = new Promise<void>((resolve) => {
  onSessionExpired = resolve;
});

export const api = createApi({ baseUrl: location.origin, sessions, onSessionExpired });

/** Settles if the server, rather than the person, ends the session on this page. */
export const sessionExpiry = (): Promise<void> => expiry;

export function useSession(): Session | null {
  return useSyncExternalStore(sessions.subscribe, sessions.current);
}
