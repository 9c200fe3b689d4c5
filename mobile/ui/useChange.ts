import { describeError } from "@porchlight/shared";
import { type QueryKey, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { awaitRouter, ChangeRefused, pollUntil } from "../session/changes";
import { t } from "./strings";
import { toast } from "./toast";

export type ChangePhase = "idle" | "updating" | "waiting" | "done" | "failed";

export interface ChangeOptions {
  /** A toast for success. */
  success?: string;
  /** What was being attempted, such as "Error configuring wifi". The reason is added to it. */
  failure?: string;
  /** Takes the failure's message in place of a toast. */
  onError?(message: string, error: unknown): void;
  toastDuration?: number;
  /** The queries to read again before Done!. All those on screen, unless named. */
  reread?: QueryKey[];
  /** A further condition, polled after the router has confirmed. It may throw, to fail at once. */
  until?(): Promise<boolean>;
  /** Polls, 1.5 seconds apart, before "Waiting for the router" or before `until` times out. */
  tries?: number;
}

export interface Change {
  status: ChangePhase;
  busy: boolean;
  /** Sends, waits for the router when the reply asks for that, and reads again. Never throws: true means done. */
  run(send: () => Promise<unknown>, options?: ChangeOptions): Promise<boolean>;
}

const markMs = 2000;

/** The "Updating, Done!, Failed!" cycle. Done! comes only after the router has done it. */
export function useChange(): Change {
  const queries = useQueryClient();
  const [status, setStatus] = useState<ChangePhase>("idle");
  const running = useRef(false);
  const mounted = useRef(false);

  useEffect(() => {
    mounted.current = true;
    return () => {
      mounted.current = false;
    };
  }, []);

  useEffect(() => {
    if (status !== "done" && status !== "failed") return;
    const timer = setTimeout(() => setStatus("idle"), markMs);
    return () => clearTimeout(timer);
  }, [status]);

  async function run(send: () => Promise<unknown>, options: ChangeOptions = {}): Promise<boolean> {
    if (running.current) return false;
    const { success, failure, onError, toastDuration: duration, reread, until, tries = 10 } = options;
    const readAgain = (): Promise<unknown> =>
      Promise.all((reread ?? [undefined]).map((queryKey) => queries.invalidateQueries({ queryKey })));

    running.current = true;
    setStatus("updating");
    try {
      const confirmed = await awaitRouter(await send(), {
        tries,
        onSlow: () => setStatus("waiting"),
        wanted: () => mounted.current,
      });
      // The screen has gone, and the banner about waiting changes takes over.
      if (!confirmed) return false;
      if (until && !(await pollUntil(until, tries))) throw new ChangeRefused(t("timedOut"));
      await readAgain();
      setStatus("done");
      if (success) toast.success(success, { duration });
      return true;
    } catch (error) {
      const message =
        error instanceof ChangeRefused
          ? [failure, error.message].filter(Boolean).join(": ")
          : describeError(error, failure);
      setStatus("failed");
      if (onError) onError(message, error);
      else toast.error(message);
      void readAgain();
      return false;
    } finally {
      running.current = false;
    }
  }

  return { status, busy: status === "updating" || status === "waiting", run };
}
