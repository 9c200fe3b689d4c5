import type { PostReply } from "../calls";

export type AccountRecord = PostReply<"/v1/admin/lookupaccount">;
export type RouterRecord = AccountRecord["adapters"][number];
export type States = RouterRecord["states"];
