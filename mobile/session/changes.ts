import { ApiError, ConnectionError, unwrap } from "@porchlight/shared";
import { api } from "./api";
import { whenInForeground } from "./foreground";
import type { RouterChange } from "./types";

const pollMs = 1500;

/** A change that the router rejected or never reached. Its message is fit to show. */
export class ChangeRefused extends Error {}

async function rest(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, pollMs));
  await whenInForeground();
}

/** A Wi-Fi change drops this very phone for a while, so a lost connection is no verdict on it. */
function ignoreOutage(error: unknown): undefined {
  if (error instanceof ConnectionError || (error instanceof ApiError && error.status >= 500))
    return undefined;
  throw error;
}

export async function pollUntil(holds: () => Promise<boolean>, tries: number): Promise<boolean> {
  for (let attempt = 1; !(await holds().catch(ignoreOutage)); attempt++) {
    if (attempt >= tries) return false;
    await rest();
  }
  return true;
}

function isRouterChange(reply: unknown): reply is RouterChange {
  return typeof reply === "object" && reply !== null && "pending" in reply && "section" in reply;
}

interface Patience {
  /** Polls before `onSlow` is called. */
  tries: number;
  onSlow(): void;
  /** Whether anyone still waits for a slow change. */
  wanted(): boolean;
}

/** Follows a write's reply until the router has answered. False means that the caller stopped waiting. */
export async function awaitRouter(reply: unknown, patience: Patience): Promise<boolean> {
  if (!isRouterChange(reply)) return true;
  const query = { id: reply.adapter, section: reply.section, pending: reply.pending };
  let change = reply;
  for (let polls = 0; change.status === "waiting"; polls++) {
    if (polls === patience.tries) patience.onSlow();
    if (polls >= patience.tries && !patience.wanted()) return false;
    if (polls > 0) await rest();
    change =
      (await unwrap(api.GET("/v1/adapter/change", { params: { query } })).catch(ignoreOutage)) ?? change;
  }
  if (change.status === "rejected") throw new ChangeRefused(change.reason);
  return true;
}
