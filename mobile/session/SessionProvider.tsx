import { ApiError, pathTo, routes, type Session } from "@porchlight/shared";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { site } from "../platform/site";
import { AdminNotice } from "../shell/AdminNotice";
import { Splash } from "../shell/Splash";
import { useSession } from "./account";
import { sessionExpired } from "./api";
import { followAppState, useInForeground } from "./foreground";
import { forgetRouters } from "./remembered";
import { RoutersProvider } from "./routers";
import { renewQuietly, startUp } from "./startUp";

const renewalMs = 3_000_000;

/** Starts up, then gives each identity a tree and a query cache of its own, so nothing passes between them. */
export function SessionProvider({ children }: { children: ReactNode }): ReactElement {
  const session = useSession();
  const [start, setStart] = useState<{ failure?: unknown }>();
  useEffect(followAppState, []);
  useEffect(() => {
    startUp().then(
      () => setStart({}),
      (failure: unknown) => setStart({ failure }),
    );
  }, []);

  useEffect(() => {
    if (start && !session) void forgetRouters();
  }, [start, session]);

  if (!start) return <Splash />;
  if (start.failure) throw start.failure;
  if (site && (!session || session.admin)) return <LeaveForWebAdmin admin={Boolean(session)} />;
  if (session?.admin) return <AdminNotice />;
  return (
    <Identity key={session?.email} session={session}>
      {children}
    </Identity>
  );
}

function LeaveForWebAdmin({ admin }: { admin: boolean }): ReactElement {
  const expired = sessionExpired.useValue();
  useEffect(() => {
    if (admin) site?.leaveFor(site.path() === "/settings/impersonate" ? routes.adminAccounts : routes.admin);
    else site?.leaveFor(pathTo("login", expired ? { expired: "true" } : {}));
  }, [admin, expired]);
  return <Splash />;
}

function Identity({ session, children }: { session: Session | null; children: ReactNode }): ReactElement {
  const [queries] = useState(createQueryClient);
  useEffect(() => () => queries.clear(), [queries]);
  useRenewal(session !== null && !session.impersonated);
  return (
    <QueryClientProvider client={queries}>
      {session ? <RoutersProvider session={session}>{children}</RoutersProvider> : children}
    </QueryClientProvider>
  );
}

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        // The server may be on the home network, whatever the phone thinks of the internet.
        networkMode: "always",
        refetchOnReconnect: true,
        retry: (failures, error) => failures < 1 && !(error instanceof ApiError && error.status < 500),
      },
      mutations: { networkMode: "always" },
    },
  });
}

/** Renews at start-up, on each return to the foreground, and regularly while there. */
function useRenewal(wanted: boolean): void {
  const active = useInForeground() && wanted;
  useEffect(() => {
    if (!active) return;
    void renewQuietly();
    const timer = setInterval(renewQuietly, renewalMs);
    return () => clearInterval(timer);
  }, [active]);
}
