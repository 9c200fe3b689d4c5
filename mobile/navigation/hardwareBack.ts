import { routes } from "@porchlight/shared";
import { useEffect } from "react";
import { BackHandler } from "react-native";
import { site } from "../platform/site";
import { confirm } from "../ui/confirm";
import { currentHref, goBack, navigation } from "./go";
import { splitHref } from "./href";
import { t } from "./strings";

function onBack(): boolean {
  const atHome = splitHref(currentHref.get()).path === routes.home;
  if (!atHome && navigation.canGoBack()) goBack(routes.home);
  else void confirm({ title: t("closeApp") }).then((yes) => yes && BackHandler.exitApp());
  return true;
}

/** The newest listener is asked first: an open dialog's, then this one, and React Navigation's never. */
export function useHardwareBack(): void {
  useEffect(() => {
    if (site) return;
    const listener = BackHandler.addEventListener("hardwareBackPress", onBack);
    return () => listener.remove();
  }, []);
}
