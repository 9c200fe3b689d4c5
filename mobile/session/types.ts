import type { paths } from "@porchlight/shared";

/** The body of a GET's reply, such as `Reply<"/v1/device/list">`. */
export type Reply<Path extends keyof paths> = paths[Path] extends {
  get: { responses: { 200: { content: { "application/json": infer Body } } } };
}
  ? NonNullable<Body>
  : never;

/** A router, which the API calls an adapter. */
export type Router = Reply<"/v2/adapter/list">[number];

export type RouterChange = Reply<"/v1/adapter/change">;

export type Permission = "VPN" | "PHERO_VPN" | "STREAMING_RELOCATION" | "DATA" | "DEVICES" | "PROFILES";
