import { routes } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useRouter } from "../../session";
import { Button, Card } from "../../ui";
import { RestartButton } from "./RestartButton";
import { NameRow, StatusRow, TimeZoneRow } from "./routerRows";
import { t } from "./strings";

/** The summary of the settings on Home. */
export function RouterCard(): ReactElement {
  const router = useRouter();
  return (
    <Card
      rows
      title={t("router")}
      action={<Button small variant="quiet" label={t("title")} to={routes.settings} />}
    >
      <StatusRow router={router} trailing={<RestartButton />} />
      <NameRow router={router} />
      <TimeZoneRow router={router} />
    </Card>
  );
}
