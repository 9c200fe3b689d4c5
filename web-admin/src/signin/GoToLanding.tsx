import { routes, type Session } from "@porchlight/shared";
import { type ReactNode, useEffect } from "react";
import { Waiting } from "../ui/Waiting";

/** Where a signed-in person belongs: `next` when it is one of their own pages on this server. */
function landingUrl(session: Session, next: string | null): string {
  const home = session.admin ? routes.admin : routes.home;
  if (!next || !URL.canParse(next, location.origin)) return home;
  const url = new URL(next, location.origin);
  return url.origin === location.origin && url.pathname.startsWith(routes.admin) === session.admin
    ? url.href
    : home;
}

/** Loads a whole page, because the owner's screens are another bundle. */
export function GoToLanding({ session }: { session: Session }): ReactNode {
  const url = landingUrl(session, new URLSearchParams(location.search).get("next"));
  useEffect(() => location.replace(url), [url]);
  return <Waiting />;
}
