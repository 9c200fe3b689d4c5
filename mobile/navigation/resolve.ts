import { type RouteName, routes } from "@porchlight/shared";
import { isUnder, joinHref, matchPath, splitHref } from "./href";
import type { Route } from "./route";
import { routeTable } from "./routeTable";

export type Standing = "visitor" | "noRouter" | "owner";

export interface Destination {
  /** Differs from what was asked for after a redirect. */
  href: string;
  route: Route;
  /** The path's values and the query's, together. */
  params: Record<string, string>;
}

const startPages: Record<Standing, string> = {
  visitor: routes.welcome,
  noRouter: routes.getConnected,
  owner: routes.home,
};

/** Where an unknown path leads. The first that contains it wins. */
const fallbacks: [section: string, target: string][] = [
  ["/routers", routes.account],
  ["/settings/subscription", routes.account],
  ["/settings", routes.settings],
  ["/account", routes.account],
  ["/device", routes.deviceList],
  ["/profile", routes.profileList],
  ["/internet", routes.internet],
  ["/onboarding", routes.getConnected],
];

// Fixed paths come first, so that /device/list is not taken for a device.
const entries = (Object.entries(routeTable) as [RouteName, Route][])
  .map(([name, route]) => ({ pattern: routes[name], route }))
  .sort((a, b) => Number(a.pattern.includes(":")) - Number(b.pattern.includes(":")));

function admits({ audience }: Route, standing: Standing): boolean {
  if (audience === "visitor" || standing === "visitor") return audience === standing;
  return standing === "owner" || audience === "anyOwner";
}

/** The screen at exactly this address, if this person may open it. */
export function lookUp(href: string, standing: Standing): Destination | undefined {
  const { path, query } = splitHref(href);
  for (const { pattern, route } of entries) {
    const values = matchPath(pattern, path);
    if (values) return admits(route, standing) ? { href, route, params: { ...query, ...values } } : undefined;
  }
}

/** The screen that any address leads to, after redirects. */
export function resolve(href: string, standing: Standing): Destination {
  const { path, query } = splitHref(href);
  const fallback = fallbacks.find(([section]) => isUnder(path, section))?.[1];
  const destination =
    lookUp(href, standing) ??
    (fallback && lookUp(joinHref(fallback, query), standing)) ??
    lookUp(startPages[standing], standing);
  if (!destination) throw new Error(`No screen is registered at ${startPages[standing]}.`);
  return destination;
}
