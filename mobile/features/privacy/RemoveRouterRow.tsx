import { routes, unwrap } from "@porchlight/shared";
import Trash from "lucide-react-native/icons/trash";
import type { ReactElement } from "react";
import { startOver } from "../../navigation";
import { api, routersKey, useConfig, useRouter } from "../../session";
import { Button, confirm, Row, useChange } from "../../ui";
import { useInPersonOnly } from "./inPerson";
import { t } from "./strings";

/** Works while the router is offline too, as when it is broken or sold. */
export function RemoveRouterRow(): ReactElement {
  const { id, name, subscribed } = useRouter();
  const billed = useConfig()?.billing && subscribed;
  const change = useChange();

  async function send(): Promise<void> {
    await unwrap(api.POST("/v1/adapter/remove", { body: { id } }));
    // Before the list is read again, or this screen would show the next router's Remove button.
    startOver(routes.home);
  }

  async function remove(): Promise<void> {
    const description = [t("removeDescription"), ...(billed ? [t("removeEndsSubscription")] : [])].join(" ");
    const question = { title: t("removeTitle", { name }), description, confirmLabel: t("removeConfirm") };
    if (!(await confirm({ ...question, danger: true }))) return;
    await change.run(send, {
      success: t("removed", { name }),
      failure: t("removeFailed"),
      reread: [routersKey],
    });
  }

  return (
    <Row
      icon={Trash}
      tone="danger"
      title={t("removeRouter")}
      subtitle={t("removeAbout")}
      trailing={
        <Button
          small
          variant="dangerQuiet"
          label={t("remove")}
          busy={change.busy}
          disabled={useInPersonOnly()}
          onPress={remove}
        />
      }
    />
  );
}
