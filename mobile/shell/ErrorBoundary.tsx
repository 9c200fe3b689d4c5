import { describeError, routes } from "@porchlight/shared";
import { Component, type ReactElement, type ReactNode, useEffect, useState } from "react";
import { Linking } from "react-native";
import { site } from "../platform/site";
import { signOut } from "../session/account";
import { api } from "../session/api";
import { Button, Inline, Stack, space, Text, useColors } from "../ui";
import { t } from "./strings";

interface BoundaryState {
  caught?: { error: unknown };
  /** How often the owner has already gone back Home. */
  recoveries: number;
}

/** Shows the 500 page in place of anything that failed to draw. */
export class ErrorBoundary extends Component<{ children: ReactNode }, BoundaryState> {
  state: BoundaryState = { recoveries: 0 };

  static getDerivedStateFromError(error: unknown): Partial<BoundaryState> {
    return { caught: { error } };
  }

  // A browser loads afresh, which also cures a screen whose file went with the last release.
  goHome = (): void => {
    if (site) site.leaveFor(routes.home);
    else this.setState(({ recoveries }) => ({ caught: undefined, recoveries: recoveries + 1 }));
  };

  logOut = async (): Promise<void> => {
    await signOut();
    this.goHome();
  };

  render(): ReactNode {
    const { caught, recoveries } = this.state;
    if (!caught) return this.props.children;
    return (
      <ErrorPage
        error={caught.error}
        onHome={this.goHome}
        onLogOut={recoveries > 0 ? this.logOut : undefined}
      />
    );
  }
}

function ErrorPage(props: { error: unknown; onHome(): void; onLogOut?(): void }): ReactElement {
  const backgroundColor = useColors().ground;
  const [supportUrl, setSupportUrl] = useState<string>();
  useEffect(() => {
    api.config().then(
      (config) => setSupportUrl(config.support_url),
      () => undefined,
    );
  }, []);
  const helpUrl = supportUrl || (site && site.origin + routes.help);

  return (
    <Stack grow role="main" align="center" justify="center" style={{ backgroundColor, padding: space.xl }}>
      <Text variant="display" color="primary" style={{ fontSize: 96, lineHeight: 104 }}>
        500
      </Text>
      <Text variant="title" level={1} center>
        {t("unexpectedError")}
      </Text>
      <Text color="inkMuted" center selectable style={{ width: 480 }}>
        {describeError(props.error)}
      </Text>
      <Inline wrap justify="center">
        <Button label={t("goHome")} onPress={props.onHome} />
        {helpUrl && <Button variant="secondary" label={t("help")} onPress={() => Linking.openURL(helpUrl)} />}
        {props.onLogOut && <Button variant="plain" label={t("logOut")} onPress={props.onLogOut} />}
      </Inline>
    </Stack>
  );
}
