import { useQueryClient } from "@tanstack/react-query";
import Bell from "lucide-react-native/icons/bell";
import { type ReactNode, useEffect, useState } from "react";
import { openLink } from "../../navigation/go";
import type { Push } from "../../platform/firebase";
import { useSession } from "../../session";
import { Banner } from "../../ui";
import { linkOf } from "./locations";
import { useStayRegistered } from "./registration";
import { t } from "./strings";
import { listen } from "./taps";

/** Keeps this phone registered, and shows the pushes that come while the app is open, one at a time. */
export function PushBanner(): ReactNode {
  const queries = useQueryClient();
  const signedIn = useSession() !== null;
  const [arrived, setArrived] = useState<Push[]>([]);
  useStayRegistered();

  useEffect(() => {
    function show(message: Push): void {
      if (message.notification) setArrived((earlier) => [...earlier, message]);
      void queries.invalidateQueries();
    }
    return listen((push) => push.onArrival(show));
  }, [queries]);

  const [first] = arrived;
  if (!first || !signedIn) return null;
  const dismiss = (): void => setArrived((earlier) => earlier.slice(1));
  const open = (): void => {
    dismiss();
    openLink(linkOf(first.data));
  };
  const message = [first.notification?.title, first.notification?.body].filter(Boolean).join(". ");
  return (
    <Banner
      strip
      icon={Bell}
      message={message}
      action={{ label: t("view"), onPress: open }}
      onDismiss={dismiss}
    />
  );
}
