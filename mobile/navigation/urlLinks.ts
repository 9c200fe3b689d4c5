import { pathTo, unwrap } from "@porchlight/shared";
import { useEffect } from "react";
import { Linking } from "react-native";
import { site } from "../platform/site";
import { api, sessions } from "../session/api";
import { startUp } from "../session/startUp";
import { toast } from "../ui/toast";
import { openLink } from "./go";
import { splitHref } from "./href";
import { t } from "./strings";

export type UrlMeaning = { fresh: string } | { verify: string | undefined };

/** Reads `porchlight://path?query`, where the path starts at once, or `https://host/path?query`. */
export function readUrl(url: string): UrlMeaning {
  const { path, query } = splitHref(url.replace(/^(https?:\/\/[^/?#]*|[^:]*:)\/*/i, "/"));
  if (/passwordReset/i.test(path)) return { verify: query.verify || undefined };
  return { fresh: path.slice(1) || "none" };
}

function refuse(error: string): void {
  if (sessions.current()) toast.error(error);
  else openLink({ href: pathTo("welcome", { error }) });
}

async function follow(url: string): Promise<void> {
  await startUp();
  const meaning = readUrl(url);
  if ("fresh" in meaning) return openLink({ href: pathTo("home", meaning) });
  if (!meaning.verify) return refuse(t("verifyMissing"));
  try {
    await sessions.save(
      await unwrap(api.POST("/v1/auth/confirmcustomer", { body: { verify: meaning.verify } })),
    );
    openLink({ href: pathTo("home", { fresh: "good" }) });
  } catch {
    refuse(t("verifyFailed"));
  }
}

/** Follows the URL that opened the app on a phone, and any that arrives later. */
export function useUrlLinks(): void {
  useEffect(() => {
    if (site) return;
    void Linking.getInitialURL().then((url) => (url ? follow(url) : undefined));
    const listener = Linking.addEventListener("url", ({ url }) => void follow(url));
    return () => listener.remove();
  }, []);
}
