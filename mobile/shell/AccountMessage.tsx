import { accountMessages, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import Megaphone from "lucide-react-native/icons/megaphone";
import type { ReactElement } from "react";
import { defineStrings } from "../i18n";
import { storage } from "../platform/storage";
import { api, usePollInterval } from "../session";
import { Banner } from "../ui";

const dismissedKey = "porchlight.dismissed-message";
const pollMs = 5 * 60_000;

const t = defineStrings("accountMessages", accountMessages);

/** The operator's notice to every owner. Once dismissed, it stays away until a new one is set. */
export function AccountMessage(): ReactElement | null {
  const { data: message } = useQuery({
    queryKey: ["accountMessage"],
    queryFn: () => unwrap(api.GET("/v2/account/message")),
    refetchInterval: usePollInterval(pollMs),
    staleTime: 60_000,
  });
  const dismissed = useQuery({ queryKey: [dismissedKey], queryFn: () => storage.read(dismissedKey) });

  // A newer server may name a message that this app has no text for.
  if (!message?.string_name || !(message.string_name in accountMessages)) return null;
  const identity = `${message.string_name} ${message.since}`;
  if (dismissed.isPending || dismissed.data === identity) return null;

  async function dismiss(): Promise<void> {
    await storage.write(dismissedKey, identity);
    await dismissed.refetch();
  }
  return <Banner strip icon={Megaphone} message={t(message.string_name)} onDismiss={dismiss} />;
}
