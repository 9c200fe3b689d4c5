import { useIsFocused } from "@react-navigation/native";
import type { NativeStackScreenProps } from "@react-navigation/native-stack";
import { useQueryClient } from "@tanstack/react-query";
import { type ComponentType, lazy, type ReactElement, Suspense, useEffect, useMemo, useRef } from "react";
import { site } from "../platform/site";
import { can, useRouters, useSession } from "../session";
import { Locked } from "../shell/Locked";
import { Loading, Page } from "../ui";
import type { StackParams } from "./go";
import { joinHref, splitHref } from "./href";
import { ScreenContext, type ScreenState } from "./params";
import { resolve, type Standing } from "./resolve";
import type { Route } from "./route";
import { t } from "./strings";

export function useStanding(): Standing {
  const session = useSession();
  const { router } = useRouters();
  if (!session) return "visitor";
  return router ? "owner" : "noRouter";
}

const components = new Map<Route, ComponentType>();

function explainLoadFailure(cause: unknown): never {
  throw new Error(t("loadFailed"), { cause });
}

function componentOf(route: Route): ComponentType {
  const component = components.get(route) ?? lazy(() => route.screen().catch(explainLoadFailure));
  components.set(route, component);
  return component;
}

/** Draws whatever an address leads to, after redirects and the plan's gate. */
export function Screen({
  route: entry,
  navigation,
}: NativeStackScreenProps<StackParams, "page">): ReactElement | null {
  const asked = entry.params.href;
  const standing = useStanding();
  const focused = useIsFocused();
  const scroll = useRef(0);
  const queries = useQueryClient();
  const { router } = useRouters();
  const { href, route, params } = useMemo(() => resolve(asked, standing), [asked, standing]);

  useEffect(() => {
    if (focused && href !== asked) navigation.setParams({ href });
  }, [focused, href, asked, navigation]);

  useEffect(() => {
    if (params.fresh !== undefined) void queries.invalidateQueries();
  }, [params.fresh, queries]);

  const state = useMemo((): ScreenState => {
    const { path, query } = splitHref(href);
    const setQuery: ScreenState["setQuery"] = (values) =>
      navigation.setParams({ href: joinHref(path, { ...query, ...values }) });
    return { params, focused, scroll, setQuery };
  }, [href, params, focused, navigation]);

  // A phone keeps covered screens for the swipe back. A browser's history is too long for that.
  if (!focused && (site || href !== asked)) return null;
  if (route.needs && router && !can(router, route.needs)) return <Locked permission={route.needs} />;

  const Content = componentOf(route);
  return (
    <ScreenContext value={state}>
      <Suspense fallback={<Arriving />}>
        {/* A form half filled for one router must never be saved to another. */}
        <Content key={route.audience ? undefined : router?.id} />
      </Suspense>
    </ScreenContext>
  );
}

function Arriving(): ReactElement {
  return (
    <Page title="" bare>
      <Loading rows={5} />
    </Page>
  );
}
