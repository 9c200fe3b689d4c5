import { routes } from "@porchlight/shared";
import type { ReactNode } from "react";
import { Redirect, Route, Switch } from "wouter";
import { LoginPage } from "./signin/LoginPage";
import { PasswordRecoveryPage } from "./signin/PasswordRecoveryPage";
import { PasswordResetPage } from "./signin/PasswordResetPage";

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={LoginPage} />
      <Route path={routes.login} component={LoginPage} />
      <Route path={routes.passwordRecovery} component={PasswordRecoveryPage} />
      <Route path={routes.passwordReset} component={PasswordResetPage} />
      <Redirect to={routes.login} replace />
    </Switch>
  );
}
