import { validateWifiName, validateWifiPassword } from "@porchlight/shared";
import type { ReactElement } from "react";
import type { Control } from "react-hook-form";
import { Banner, TextField } from "../../ui";
import { t } from "./strings";

export interface NetworkValues {
  ssid: string;
  key: string;
  channel?: number;
}

export function NetworkFields({ control }: { control: Control<NetworkValues> }): ReactElement {
  return (
    <>
      <TextField
        control={control}
        name="ssid"
        label={t("name")}
        validate={validateWifiName}
        autoComplete="off"
      />
      <TextField
        control={control}
        name="key"
        label={t("password")}
        hint={t("passwordHint")}
        validate={validateWifiPassword}
        secret
        // Keeps a password manager from filling in the account's password.
        autoComplete="new-password"
      />
    </>
  );
}

export function DisconnectWarning(): ReactElement {
  return <Banner level="warning" message={t("disconnects")} />;
}
