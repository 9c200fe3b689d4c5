import { focusManager } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { AppState } from "react-native";

/** Queries poll only while "focused", which here means that the app, or its browser tab, is in front. */
export function followAppState(): () => void {
  focusManager.setFocused(AppState.currentState !== "background");
  const listener = AppState.addEventListener("change", (state) =>
    focusManager.setFocused(state === "active"),
  );
  return () => listener.remove();
}

export function useInForeground(): boolean {
  return useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
}

export function whenInForeground(): Promise<void> {
  return new Promise((resolve) => {
    if (focusManager.isFocused()) return resolve();
    const stop = focusManager.subscribe((focused) => {
      if (!focused) return;
      stop();
      resolve();
    });
  });
}
