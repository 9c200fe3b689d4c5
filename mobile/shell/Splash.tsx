import type { ReactElement } from "react";
import { signOut } from "../session/account";
import { Button, ErrorState, Logo, Stack, Text, useColors } from "../ui";
import { t } from "./strings";

/** Fills the window until the app has what it needs, or says why it has not. */
export function Splash({ error, onRetry }: { error?: unknown; onRetry?(): void }): ReactElement {
  const backgroundColor = useColors().ground;
  return (
    <Stack grow role="main" align="center" justify="center" style={{ backgroundColor }}>
      {error && onRetry ? (
        <>
          <ErrorState error={error} onRetry={onRetry} />
          <Button small variant="plain" label={t("logOut")} onPress={signOut} />
        </>
      ) : (
        <>
          <Logo size={72} />
          <Text color="inkMuted" role="status">
            {t("pleaseWait")}
          </Text>
        </>
      )}
    </Stack>
  );
}
