import { type Call, send } from "./transport";

interface Kept {
  url: string;
  bearer: string;
  tag: string;
  body: string;
}

/**
 * Gives a `send` that remembers the last reply with an ETag, which is the router poll's, and lets the
 * server answer 304. It is kept in memory, not in the HTTP cache, because it holds Wi-Fi keys.
 */
export function revalidating(): (call: Call, bearer: string) => Promise<Response> {
  let last: Kept | undefined;
  return async (call, bearer) => {
    const kept = last?.url === call.url && last.bearer === bearer ? last : undefined;
    const response = await send({ ...call, ifNoneMatch: kept?.tag }, bearer);
    if (kept && response.status === 304) return new Response(kept.body);
    const tag = response.headers.get("ETag");
    if (!response.ok || !tag) return response;
    last = { url: call.url, bearer, tag, body: await response.text() };
    return new Response(last.body);
  };
}
