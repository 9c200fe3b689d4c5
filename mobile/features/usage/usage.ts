import { formatNumber, unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Reply, usePollInterval } from "../../session";
import { t } from "./strings";

export type UsageRecord = Reply<"/v1/adapter/usage">[number];

export type Span = "1" | "7" | "30" | "cycle";

export interface Subject {
  of: "adapter" | "device" | "profile";
  id: string;
}

/** Routers report once a minute. */
export const usagePollMs = 30_000;

export const megabytesPerGigabyte = 1024;

export function readUsage({ of, id }: Subject, span: Span, previous = false): Promise<UsageRecord[]> {
  return unwrap(api.GET(`/v1/${of}/usage`, { params: { query: { id, span, previous } } }));
}

/** Every hour of today, or every day of a longer span, in the router's zone. */
export function useUsage(subject: Subject, span: Span): UseQueryResult<UsageRecord[]> {
  return useQuery({
    queryKey: ["usage", subject.id, span],
    queryFn: () => readUsage(subject, span),
    refetchInterval: usePollInterval(usagePollMs),
  });
}

export const bytesOf = ({ rx, tx }: { rx: number; tx: number }): number => rx + tx;

export function sum<Item>(items: Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export function formatCap(megabytes: number): string {
  return t("gigabytes", { amount: formatNumber(megabytes / megabytesPerGigabyte, 1) });
}
