import type { RouteName } from "@porchlight/shared";
import type { ComponentType } from "react";
import type { Permission } from "../session/types";

export interface Route {
  /** `() => import("./SomeScreen")`, so that a browser fetches the screen when it is first opened. */
  screen(): Promise<{ default: ComponentType }>;
  /** Without this permission, the "not included" or "subscribe" screen shows in its place. */
  needs?: Permission;
  /** Who may open it, when that is not "an owner with a router". */
  audience?: "visitor" | "anyOwner";
}

/** A feature's screens, under the names of their paths in `shared`. */
export type FeatureRoutes = Partial<Record<RouteName, Route>>;
