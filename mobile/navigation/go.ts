import { routes } from "@porchlight/shared";
import { CommonActions, createNavigationContainerRef, StackActions } from "@react-navigation/native";
import { createStore } from "../createStore";
import { site } from "../platform/site";
import { splitHref } from "./href";
import { whenFreeToLeave } from "./leaveGuard";

/** The stack holds one kind of screen: a page, which looks its address up in the route table. */
export type StackParams = { page: { href: string } };

export const navigation = createNavigationContainerRef<StackParams>();

/** The address of the screen in front. */
export const currentHref = createStore("/");

/** Opens a screen on top of this one: `go(routes.settings)`, or `go(pathTo("device", { deviceId }))`. */
export function go(href: string): void {
  if (href === currentHref.get()) return;
  whenFreeToLeave(() => navigation.dispatch(StackActions.push("page", { href })));
}

/** Opens a screen in place of this one. */
export function replace(href: string): void {
  whenFreeToLeave(() => navigation.dispatch(StackActions.replace("page", { href })));
}

/** Goes back by `steps` screens, or to `fallback` when the history is shorter than that. */
export function goBack(fallback: string, steps = 1): void {
  const depth = navigation.getRootState()?.routes.length ?? 0;
  if (depth > steps) whenFreeToLeave(() => navigation.dispatch(StackActions.pop(steps)));
  else replace(fallback);
}

/** Goes back as far as a screen in the history, or opens it in place of this one. */
export function returnTo(href: string): void {
  const hrefs = (navigation.getRootState()?.routes ?? []).map(
    ({ params }) => (params as StackParams["page"]).href,
  );
  const steps = hrefs.length - 1 - hrefs.lastIndexOf(href);
  if (steps > 0) goBack(href, steps);
}

/** Forgets the history, so that Back leads Home. */
export function startOver(href: string): void {
  const { path } = splitHref(href);
  const isStart = ["/", routes.home, routes.welcome].includes(path);
  const stack = (isStart ? [href] : [routes.home, href]).map((entry) => ({
    name: "page",
    params: { href: entry },
  }));
  whenFreeToLeave(() => navigation.dispatch(CommonActions.reset({ index: stack.length - 1, routes: stack })));
}

/** For the main navigation. A browser's Back retraces every step; a phone's leads Home. */
export function goToSection(href: string): void {
  if (site) go(href);
  else if (href !== currentHref.get()) startOver(href);
}

export interface Link {
  href: string;
  /** Selected before the screen opens. */
  routerId?: string;
}

export const pendingLink = createStore<Link | undefined>(undefined);

/** For deep links and pushes. It may be called at any time: the link waits for the session and the routers. */
export function openLink(link: Link): void {
  pendingLink.set(link);
}
