import { palettes } from "@porchlight/shared";
import {
  DarkTheme,
  DefaultTheme,
  type LinkingOptions,
  NavigationContainer,
  type Theme,
} from "@react-navigation/native";
import { createNativeStackNavigator } from "@react-navigation/native-stack";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { site } from "../platform/site";
import { useRouters } from "../session";
import { Shell } from "../shell/Shell";
import { useColors } from "../ui";
import { currentHref, navigation, pendingLink, type StackParams, startOver } from "./go";
import { useHardwareBack } from "./hardwareBack";
import { whenFreeToLeave } from "./leaveGuard";
import { lookUp } from "./resolve";
import { Screen, useStanding } from "./Screen";

const Stack = createNativeStackNavigator<StackParams>();

/** Keeps a browser's address bar and the stack in step. A phone's links go through `openLink`. */
const addressBar: LinkingOptions<StackParams> = {
  prefixes: [],
  getStateFromPath: (href) => ({ routes: [{ name: "page", params: { href } }] }),
  getPathFromState: (state) => (state.routes.at(-1)?.params as StackParams["page"] | undefined)?.href ?? "/",
  getActionFromState: () => undefined,
};

function trackAddress(): void {
  currentHref.set(navigation.getCurrentRoute()?.params?.href ?? "/");
}

export function Navigator(): ReactElement {
  const colors = useColors();
  const [ready, setReady] = useState(false);
  const theme = useMemo((): Theme => {
    const base = colors === palettes.dark ? DarkTheme : DefaultTheme;
    return { ...base, colors: { ...base.colors, background: colors.ground } };
  }, [colors]);
  useHardwareBack();
  usePendingLink(ready);

  return (
    <NavigationContainer
      ref={navigation}
      theme={theme}
      linking={site && addressBar}
      documentTitle={{ enabled: false }}
      onStateChange={trackAddress}
      onReady={() => {
        trackAddress();
        setReady(true);
      }}
    >
      <Shell>
        <Stack.Navigator screenOptions={{ headerShown: false, animationTypeForReplace: "push" }}>
          <Stack.Screen name="page" component={Screen} initialParams={{ href: "/" }} />
        </Stack.Navigator>
      </Shell>
    </NavigationContainer>
  );
}

function usePendingLink(ready: boolean): void {
  const link = pendingLink.useValue();
  const standing = useStanding();
  const { select } = useRouters();
  useEffect(() => {
    // A link to an owner's screen waits for the sign-in.
    if (!ready || !link || (standing === "visitor" && !lookUp(link.href, standing))) return;
    pendingLink.set(undefined);
    whenFreeToLeave(async () => {
      if (link.routerId) await select(link.routerId);
      startOver(link.href);
    });
  }, [ready, link, standing, select]);
}
