import { routes } from "@porchlight/shared";
import { lazy, type ReactNode, Suspense } from "react";
import { Redirect, Route, Switch } from "wouter";
import { useSession } from "./api";
import { GoToLanding } from "./signin/GoToLanding";
import { LoginPage } from "./signin/LoginPage";
import { PasswordRecoveryPage } from "./signin/PasswordRecoveryPage";
import { PasswordResetPage } from "./signin/PasswordResetPage";
import { UnsubscribePage } from "./signin/UnsubscribePage";
import { Waiting } from "./ui/Waiting";

const AdminPanel = lazy(async () => ({ default: (await import("./admin/AdminPanel")).AdminPanel }));

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={LoginPage} />
      <Route path={routes.login} component={LoginPage} />
      <Route path={routes.passwordRecovery} component={PasswordRecoveryPage} />
      <Route path={routes.passwordReset} component={PasswordResetPage} />
      <Route path={routes.unsubscribe} component={UnsubscribePage} />
      <Route path={`${routes.admin}/*?`} component={AdminGate} />
      <Redirect to={routes.login} replace />
    </Switch>
  );
}

function AdminGate(): ReactNode {
  const session = useSession();
  if (!session) {
    const query = new URLSearchParams({ next: location.pathname + location.search });
    return <Redirect to={`${routes.login}?${query}`} replace />;
  }
  if (!session.admin) return <GoToLanding session={session} />;
  return (
    <Suspense fallback={<Waiting />}>
      <AdminPanel key={session.email} />
    </Suspense>
  );
}
