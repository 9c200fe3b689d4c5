import { storage } from "../platform/storage";
import type { Router } from "./types";

const key = "porchlight.routers";

/** The routers as last seen, so that the app can open with the server out of reach. */
export interface Remembered {
  email: string;
  selectedId?: string;
  routers: Router[];
}

export async function recallRouters(email: string): Promise<Remembered | undefined> {
  try {
    const stored: Remembered | null = JSON.parse((await storage.read(key)) ?? "null");
    return stored?.email === email ? stored : undefined;
  } catch {
    return undefined;
  }
}

export function rememberRouters(remembered: Remembered): Promise<void> {
  const withoutWifiKeys = (name: string, value: unknown): unknown => (name === "key" ? "" : value);
  return storage.write(key, JSON.stringify(remembered, withoutWifiKeys));
}

export function forgetRouters(): Promise<void> {
  return storage.write(key, null);
}
