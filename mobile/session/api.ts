import { type Api, createApi, createSessionStore, sessionExpiredMessage } from "@porchlight/shared";
import { createStore } from "../createStore";
import { site } from "../platform/site";
import { sessionStorage, storage } from "../platform/storage";
import { toast } from "../ui/toast";

const addressKey = "porchlight.server";

export const sessions = createSessionStore(sessionStorage);

/** The server's origin: the page's own in a browser; on a phone the build's, or the owner's choice. */
export const serverAddress = createStore(site?.origin ?? process.env.EXPO_PUBLIC_SERVER_URL ?? "");

/** Set when the server, not the owner, ended the session. */
export const sessionExpired = createStore(false);

let client = connect();

function connect(): Api {
  return createApi({
    baseUrl: serverAddress.get(),
    sessions,
    onSessionExpired() {
      sessionExpired.set(true);
      toast.warning(sessionExpiredMessage);
    },
  });
}

/** The client for whichever server is in use. */
export const api: Api = {
  get GET() {
    return client.GET;
  },
  get POST() {
    return client.POST;
  },
  config: () => client.config(),
  renew: () => client.renew(),
  logout: () => client.logout(),
  endImpersonation: () => client.endImpersonation(),
};

export async function restoreServerAddress(): Promise<void> {
  const stored = site ? null : await storage.read(addressKey);
  if (stored) serverAddress.set(stored);
  client = connect();
}

/** Switches to another server once it has answered as a Porchlight server. Only for the signed out. */
export async function chooseServer(origin: string): Promise<void> {
  const config = await createApi({ baseUrl: origin, sessions }).config();
  if (!config?.app_key) throw new Error(`${origin} gave no app key`);
  await storage.write(addressKey, origin);
  serverAddress.set(origin);
  client = connect();
}
