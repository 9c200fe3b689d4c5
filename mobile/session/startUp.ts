import { api, restoreServerAddress, sessions } from "./api";

let starting: Promise<void> | undefined;

/** Reads what was stored, once. Anything that calls the server from outside a screen waits for this. */
export function startUp(): Promise<void> {
  starting ??= Promise.all([restoreServerAddress(), sessions.load()]).then(() => undefined);
  return starting;
}

/** A refusal signs out by itself. A lost connection must not, and the next request renews again. */
export async function renewQuietly(): Promise<void> {
  await api.renew().catch(() => undefined);
}
