import { useCallback, useEffect, useState } from "react";

// The sign-in pages make too few calls to earn a query library's weight.

export interface Request<T> {
  status: "idle" | "pending" | "done" | "failed";
  data?: T;
  error?: unknown;
  run(): Promise<void>;
  reset(): void;
}

/** Tracks a call that starts on `run`. */
export function useRequest<T>(call: () => Promise<T>): Request<T> {
  const [state, setState] = useState<Omit<Request<T>, "run" | "reset">>({ status: "idle" });
  const run = useCallback(async () => {
    setState({ status: "pending" });
    try {
      setState({ status: "done", data: await call() });
    } catch (error) {
      setState({ status: "failed", error });
    }
  }, [call]);
  return { ...state, run, reset: () => setState({ status: "idle" }) };
}

/** Tracks a call that starts when the page opens. `call` must keep its identity between renders. */
export function useLoaded<T>(call: () => Promise<T>): Request<T> {
  const request = useRequest(call);
  const { run } = request;
  useEffect(() => {
    run();
  }, [run]);
  return request;
}
