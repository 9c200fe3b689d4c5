import { type SessionStorage, sessionKey } from "./store";

/** Shared by every tab, and by both front ends, since they have one origin. */
export const browserSessionStorage: SessionStorage = {
  read: async () => localStorage.getItem(sessionKey),
  async write(text) {
    if (text === null) localStorage.removeItem(sessionKey);
    else localStorage.setItem(sessionKey, text);
  },
  watch: (changed) => window.addEventListener("storage", changed),
};
