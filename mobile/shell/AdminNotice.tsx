import { routes } from "@porchlight/shared";
import Globe from "lucide-react-native/icons/globe";
import type { ReactElement } from "react";
import { Linking } from "react-native";
import { signOut } from "../session/account";
import { serverAddress } from "../session/api";
import { Button, EmptyState, Stack, useColors } from "../ui";
import { t } from "./strings";

/** All that an admin sees on a phone. */
export function AdminNotice(): ReactElement {
  return (
    <Stack grow justify="center" style={{ backgroundColor: useColors().ground }}>
      <EmptyState icon={Globe} title={t("adminTitle")} description={t("adminDescription")}>
        <Button label={t("openAdmin")} onPress={() => Linking.openURL(serverAddress.get() + routes.admin)} />
        <Button variant="plain" label={t("logOut")} onPress={signOut} />
      </EmptyState>
    </Stack>
  );
}
