import app from "../../app.json";
import { storage } from "../platform/storage";
import type { Router } from "./types";

const key = "porchlight.routers";

/** The routers as last seen, so that the app can open with the server out of reach. */
export interface Remembered {
  email: string;
  selectedId?: string;
  routers: Router[];
}

type Stored = Remembered & { release: string };

const release = app.expo.version;

export async function recallRouters(email: string): Promise<Partial<Remembered> | undefined> {
  try {
    const stored: Stored | null = JSON.parse((await storage.read(key)) ?? "null");
    if (stored?.email !== email) return undefined;
    // Another release's routers may lack fields that this one's screens count on.
    return stored.release === release ? stored : { selectedId: stored.selectedId };
  } catch {
    return undefined;
  }
}

export function rememberRouters(remembered: Remembered): Promise<void> {
  const withoutWifiKeys = (name: string, value: unknown): unknown => (name === "key" ? "" : value);
  return storage.write(key, JSON.stringify({ ...remembered, release }, withoutWifiKeys));
}

export function forgetRouters(): Promise<void> {
  return storage.write(key, null);
}
