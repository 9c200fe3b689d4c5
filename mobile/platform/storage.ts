import { type SessionStorage, sessionKey } from "@porchlight/shared";
import * as SecureStore from "expo-secure-store";

/** Small values that outlive the app. Keys take letters, digits, dots, dashes and underscores. */
export const storage = {
  read: (key: string): Promise<string | null> => SecureStore.getItemAsync(key),
  /** Null removes the value. */
  write: (key: string, text: string | null): Promise<void> =>
    text === null ? SecureStore.deleteItemAsync(key) : SecureStore.setItemAsync(key, text),
};

export const sessionStorage: SessionStorage = {
  read: () => storage.read(sessionKey),
  write: (text) => storage.write(sessionKey, text),
};
