import "@mantine/core/styles.layer.css";
import "./admin.css";
import { ApiError, routes } from "@porchlight/shared";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import i18next from "i18next";
import { type ReactNode, useState } from "react";
import { Redirect, Route, Switch } from "wouter";
import { pages } from "./pages";
import { Shell } from "./shell/Shell";
import { adminText } from "./text.en";
import { ToastProvider } from "./ui/Toasts";

i18next.addResourceBundle("en", "admin", adminText);

function newQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // With the network down a call must fail and say so, never wait to run later.
      queries: {
        networkMode: "always",
        retry: (failures, error) => failures < 1 && !(error instanceof ApiError),
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function AdminPanel(): ReactNode {
  const [queryClient] = useState(newQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <ToastProvider>
        <Shell>
          <Switch>
            {pages.map(({ path, component }) => (
              <Route key={path} path={path} component={component} />
            ))}
            <Redirect to={routes.admin} replace />
          </Switch>
        </Shell>
      </ToastProvider>
    </QueryClientProvider>
  );
}
