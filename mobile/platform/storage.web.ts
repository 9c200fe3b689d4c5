export { browserSessionStorage as sessionStorage } from "@porchlight/shared";

export const storage = {
  read: async (key: string): Promise<string | null> => localStorage.getItem(key),
  write: async (key: string, text: string | null): Promise<void> =>
    text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text),
};
