import Constants from "expo-constants";

const hasFirebase = Constants.expoConfig?.extra?.firebase === true;

/** Undefined in a browser, and in a build without Firebase files, where importing it would fail. */
export const loadPush: (() => Promise<typeof import("./firebase")>) | undefined = hasFirebase
  ? () => import("./firebase")
  : undefined;
