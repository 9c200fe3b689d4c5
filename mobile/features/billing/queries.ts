import { unwrap } from "@porchlight/shared";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api, type Reply, useConfig, usePollInterval } from "../../session";

export type Catalogue = Reply<"/v1/subscription/config">;
export type Price = Catalogue["prices"][number];
export type Standing = Reply<"/v1/subscription/list-subscriptions">;
export type Subscription = Standing["subscriptions"][number];
export type Codes = Reply<"/v1/subscription/list-codes">;
export type Invoices = Reply<"/v1/subscription/list-invoices">;

const pollMs = 30_000;

export const useBilling = (): boolean => useConfig()?.billing === true;

export function useCatalogue(): UseQueryResult<Catalogue> {
  return useQuery({
    queryKey: ["catalogue"],
    queryFn: () => unwrap(api.GET("/v1/subscription/config")),
    enabled: useBilling(),
  });
}

export function useStanding(): UseQueryResult<Standing> {
  return useQuery({
    queryKey: ["subscriptions"],
    queryFn: () => unwrap(api.GET("/v1/subscription/list-subscriptions")),
    enabled: useBilling(),
    refetchInterval: usePollInterval(pollMs),
  });
}

export function useCodes(): UseQueryResult<Codes> {
  return useQuery({
    queryKey: ["codes"],
    queryFn: () => unwrap(api.GET("/v1/subscription/list-codes")),
    enabled: useBilling(),
    refetchInterval: usePollInterval(pollMs),
  });
}

export function useInvoices(): UseQueryResult<Invoices> {
  return useQuery({
    queryKey: ["invoices"],
    queryFn: () => unwrap(api.GET("/v1/subscription/list-invoices")),
    refetchInterval: usePollInterval(pollMs),
  });
}

export function subscriptionOf(standing: Standing, routerId: string | undefined): Subscription | undefined {
  return standing.subscriptions.find(({ adapter_id }) => adapter_id === routerId);
}
