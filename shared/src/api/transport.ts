import { ConnectionError } from "./errors";

const timeoutMs = 60_000;

/** A request as plain data, so that it can be sent twice on every platform's fetch. */
export interface Call {
  url: string;
  method: string;
  body?: string;
  signal?: AbortSignal;
  ifNoneMatch?: string;
}

/** Sends one request. Any failure to get an answer, but for the caller's own abort, is a ConnectionError. */
export async function send(call: Call, bearer?: string): Promise<Response> {
  // Hermes has neither AbortSignal.any nor AbortSignal.timeout.
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  call.signal?.addEventListener("abort", abort);
  if (call.signal?.aborted) abort();

  const headers: Record<string, string> = {};
  if (bearer) headers.Authorization = `Bearer ${bearer}`;
  if (call.body) headers["Content-Type"] = "application/json";
  if (call.ifNoneMatch) headers["If-None-Match"] = call.ifNoneMatch;
  try {
    return await fetch(call.url, {
      method: call.method,
      body: call.body,
      headers,
      signal: controller.signal,
      // The page is left as soon as someone logs out, which would cancel the request.
      keepalive: call.url.endsWith("/v1/auth/logout"),
    });
  } catch (cause) {
    throw call.signal?.aborted ? cause : new ConnectionError(cause);
  } finally {
    clearTimeout(timer);
    call.signal?.removeEventListener("abort", abort);
  }
}
