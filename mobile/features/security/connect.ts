import { ApiError, describeError, type FieldProblem, unwrap } from "@porchlight/shared";
import { useRef, useState } from "react";
import { api, useRouter } from "../../session";
import { ChangeRefused } from "../../session/changes";
import { toast } from "../../ui";
import { dismissToast, toasts } from "../../ui/toast";
import type { Provider } from "./providers";
import { t } from "./strings";
import { connectionOf, tunnelState } from "./tunnel";
import { type Entry, fieldsOf } from "./vpnForm";

export const connectTries = 40;

/** What the server said about one field, while that still holds `value`. */
export interface Refusal extends FieldProblem {
  provider: string;
  value: string;
}

interface Connect {
  send(provider: Provider, entry: Entry): Promise<unknown>;
  /** Polled after `send`. A tunnel that fails ends the wait at once, with the router's reason. */
  isConnected(): Promise<boolean>;
  announce(): void;
  /** The newest last. */
  refusals: Refusal[];
}

export function useConnect(): Connect {
  const { id } = useRouter();
  const [refusals, setRefusals] = useState<Refusal[]>([]);
  const attempt = useRef({ id: "", name: "", ignored: [] as string[], polls: 0 });

  async function send(provider: Provider, entry: Entry): Promise<unknown> {
    const name = provider.group_name;
    const creds = Object.fromEntries(
      fieldsOf(provider, entry).map(({ field }) => [field, entry.creds[field] ?? ""]),
    );
    const body = {
      id,
      provider: provider.provider,
      country: creds.country,
      creds,
      use_saved: entry.useSaved,
    };
    try {
      const reply = await unwrap(api.POST("/v1/adapter/cfg/vpn", { body }));
      attempt.current = { id: provider.provider, name, ignored: reply.ignored, polls: 0 };
      toast.info(t("configuring", { provider: name }));
      return reply;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const failure = t("configureFailed", { provider: name });
      const [problem] = error.problems;
      if (!problem) throw new ChangeRefused(describeError(error, failure));
      const field = problem.field.replace(/^creds\./, "");
      setRefusals([
        ...refusals,
        { ...problem, field, provider: provider.provider, value: creds[field] ?? "" },
      ]);
      throw new ChangeRefused(t("withReason", { failure, reason: problem.message }));
    }
  }

  function connectFailure(reason: string): Error {
    const provider = attempt.current.name;
    const progress = toasts.get().find(({ title }) => title === t("configuring", { provider }));
    if (progress) dismissToast(progress.id);
    return new ChangeRefused(t("connectFailed", { provider, reason }));
  }

  async function isConnected(): Promise<boolean> {
    const lastTry = ++attempt.current.polls >= connectTries;
    const [router] = await unwrap(api.GET("/v2/adapter/list", { params: { query: { id } } }));
    const connection = router && connectionOf(router);
    if (router && connection?.provider === attempt.current.id) {
      if (tunnelState(router) === "up") return true;
      if (tunnelState(router) === "down") throw connectFailure(connection.error);
    }
    if (lastTry) throw connectFailure(t("timedOut"));
    return false;
  }

  function announce(): void {
    const { name, ignored } = attempt.current;
    const description = ignored.length > 0 ? t("leftOut", { names: ignored.join(", ") }) : undefined;
    toast.success(t("connected", { provider: name }), { description });
  }

  return { send, isConnected, announce, refusals };
}
