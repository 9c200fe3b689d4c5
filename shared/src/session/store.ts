/** Both front ends keep the session under this key, as the JSON of a Session. */
export const sessionKey = "porchlight.session";

/** The server's answer to a sign-in. */
export interface SignIn {
  token: string;
  email: string;
  admin: boolean;
  /** When the token lapses, in epoch seconds. The session outlives it and renews it. */
  expires: number;
  has_password: boolean;
  impersonated: boolean;
}

export interface Session extends SignIn {
  /** The admin's own sign-in, kept while they act as a customer. */
  originalImpersonatorUser?: SignIn;
}

/** Where the session is kept: the secure store on a phone, localStorage in a browser. */
export interface SessionStorage {
  read(): Promise<string | null>;
  /** Null removes it. */
  write(text: string | null): Promise<void>;
  /** Reports changes made by someone else, such as another tab. */
  watch?(changed: () => void): void;
}

export interface SessionStore {
  /** The session as last loaded or saved. With `subscribe`, it fits React's useSyncExternalStore. */
  current(): Session | null;
  subscribe(listener: () => void): () => void;
  load(): Promise<Session | null>;
  save(session: Session | null): Promise<Session | null>;
}

export function createSessionStore(storage: SessionStorage): SessionStore {
  const listeners = new Set<() => void>();
  let storedText: string | null = null;
  let session: Session | null = null;
  let lastStep: Promise<unknown> = Promise.resolve();

  function adopt(text: string | null): Session | null {
    if (text === storedText) return session;
    storedText = text;
    session = parseSession(text);
    for (const listener of listeners) listener();
    return session;
  }

  // Steps run in order, so a slow read cannot bring back a session that was removed meanwhile.
  function inTurn(step: () => Promise<string | null>): Promise<Session | null> {
    const result = lastStep.then(step).then(adopt);
    lastStep = result.catch(() => undefined);
    return result;
  }

  const load = (): Promise<Session | null> => inTurn(() => storage.read());
  storage.watch?.(load);

  return {
    current: () => session,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    load,
    save: (next) =>
      inTurn(async () => {
        const text = next && JSON.stringify(next);
        await storage.write(text);
        return text;
      }),
  };
}

/** A damaged entry counts as signed out. */
function parseSession(text: string | null): Session | null {
  try {
    const stored: Partial<Session> | null = JSON.parse(text ?? "null");
    return typeof stored?.token === "string" && typeof stored.email === "string" ? (stored as Session) : null;
  } catch {
    return null;
  }
}
