import createClient, { type Client } from "openapi-fetch";
import type { Session, SessionStore } from "../session/store";
import { ApiError, SessionExpiredError } from "./errors";
import { revalidating } from "./revalidate";
import type { paths } from "./schema.gen";
import { type Call, send } from "./transport";

export type ClientConfig = paths["/v1/client/config"]["get"]["responses"][200]["content"]["application/json"];

export interface ApiOptions {
  /** The server's origin, such as https://porchlight.example. */
  baseUrl: string;
  sessions: SessionStore;
  /** Called once when the server refuses to renew, after the store has been updated. */
  onSessionExpired?: () => void;
}

export interface Api extends Pick<Client<paths>, "GET" | "POST"> {
  /** The server's public settings, fetched once. */
  config(): Promise<ClientConfig>;
  /** Renews the token. Gives the session that now holds, or null; throws when the server could not say. */
  renew(): Promise<Session | null>;
  /** Signs out here even when the server is out of reach. An impersonator's own session ends too. */
  logout(): Promise<void>;
  /** Ends the customer's session and restores the admin's. */
  endImpersonation(): Promise<void>;
}

interface Renewal {
  session: Session | null;
  /** False once someone else holds the session, such as the admin behind an impersonation that ended. */
  samePerson: boolean;
}

// These are made as a visitor whoever is signed in, and a 401 from them is an answer, not an ended session.
const visitorPaths: string[] = [
  "/v1/auth/login",
  "/v1/auth/newcustomer",
  "/v1/auth/confirmcustomer",
  "/v1/auth/confirmemail",
  "/v1/auth/chkrouters",
] satisfies (keyof paths)[];

/** Gives a call's reply, or throws its ApiError: `await unwrap(api.GET("/v2/adapter/list"))`. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call;
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

export function createApi({ baseUrl, sessions, onSessionExpired }: ApiOptions): Api {
  const origin = baseUrl.replace(/\/$/, "");
  const client = createClient<paths>({ baseUrl: origin, fetch: sendAuthorized });
  const sendSignedIn = revalidating();
  let loadingConfig: Promise<ClientConfig> | undefined;
  let renewing: Promise<Renewal> | undefined;

  function sendAs(bearer?: string): { fetch: (request: Request) => Promise<Response> } {
    return { fetch: async (request) => send(await toCall(request), bearer) };
  }

  function config(): Promise<ClientConfig> {
    loadingConfig ??= unwrap(client.GET("/v1/client/config", sendAs())).catch((error: unknown) => {
      loadingConfig = undefined;
      throw error;
    });
    return loadingConfig;
  }

  async function sendAuthorized(request: Request): Promise<Response> {
    const call = await toCall(request);
    const session = visitorPaths.includes(call.url.slice(origin.length)) ? null : await sessions.load();
    if (!session) return send(call, (await config()).app_key);

    const response = await sendSignedIn(call, session.token);
    if (response.status !== 401) return response;
    const { session: renewed, samePerson } = await replace(session);
    if (!renewed || !samePerson) throw new SessionExpiredError();
    return sendSignedIn(call, renewed.token);
  }

  function replace(stale: Session): Promise<Renewal> {
    renewing ??= exchange(stale).finally(() => {
      renewing = undefined;
    });
    return renewing;
  }

  // Another tab may renew, sign in or sign out at any moment. Whatever it stored wins, so the store is
  // read before asking and again before acting on the answer.
  async function exchange(stale: Session): Promise<Renewal> {
    const { app_key: key } = await config();
    const before = await sessions.load();
    if (before?.token !== stale.token) return { session: before, samePerson: before?.email === stale.email };

    const reply = await client.GET("/v1/auth/renew", { params: { query: { key } }, ...sendAs(stale.token) });
    const after = await sessions.load();
    if (after?.token !== stale.token) return { session: after, samePerson: after?.email === stale.email };

    if (reply.data) return { session: await sessions.save({ ...after, ...reply.data }), samePerson: true };
    if (reply.response.status !== 401) throw new ApiError(reply.response.status, reply.error);
    const remaining = await sessions.save(after.originalImpersonatorUser ?? null);
    onSessionExpired?.();
    return { session: remaining, samePerson: false };
  }

  async function endOnServer(session: Pick<Session, "token"> | null | undefined): Promise<void> {
    if (!session) return;
    // Out of reach, the server lets the forgotten session lapse by itself.
    await client.POST("/v1/auth/logout", sendAs(session.token)).catch(() => undefined);
  }

  return {
    GET: client.GET,
    POST: client.POST,
    config,
    async renew() {
      const session = await sessions.load();
      return session && (await replace(session)).session;
    },
    async logout() {
      const session = await sessions.load();
      const ended = Promise.all([endOnServer(session), endOnServer(session?.originalImpersonatorUser)]);
      await sessions.save(null);
      await ended;
    },
    async endImpersonation() {
      const session = await sessions.load();
      if (!session?.originalImpersonatorUser) return;
      await endOnServer(session);
      await sessions.save(session.originalImpersonatorUser);
    },
  };
}

async function toCall(request: Request): Promise<Call> {
  const body = await request.text();
  return { url: request.url, method: request.method, body: body || undefined, signal: request.signal };
}
