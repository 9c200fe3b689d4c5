import type { ReactElement } from "react";
import { StatusBar, useColorScheme } from "react-native";
import { SafeAreaProvider } from "react-native-safe-area-context";
import { usePushTaps } from "./features/push/taps";
import { Navigator } from "./navigation/Navigator";
import { useUrlLinks } from "./navigation/urlLinks";
import { SessionProvider } from "./session/SessionProvider";
import { ErrorBoundary } from "./shell/ErrorBoundary";

export function App(): ReactElement {
  useUrlLinks();
  usePushTaps();
  return (
    <SafeAreaProvider>
      <StatusBar barStyle={useColorScheme() === "dark" ? "light-content" : "dark-content"} />
      <ErrorBoundary>
        <SessionProvider>
          <Navigator />
        </SessionProvider>
      </ErrorBoundary>
    </SafeAreaProvider>
  );
}
