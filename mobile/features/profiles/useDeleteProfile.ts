import { routes, unwrap } from "@porchlight/shared";
import { useQueryClient } from "@tanstack/react-query";
import { returnTo } from "../../navigation";
import { api } from "../../session";
import { confirm, useChange } from "../../ui";
import type { Profile } from "./profiles";
import { t } from "./strings";

/** Asks, deletes, and ends on the list of profiles. */
export function useDeleteProfile(
  { id, name }: Profile,
  hasDevices: boolean,
): { busy: boolean; ask(): Promise<void> } {
  const change = useChange();
  const queries = useQueryClient();

  async function ask(): Promise<void> {
    if (hasDevices) {
      await confirm({ title: t("stillHasDevices", { name }), description: t("moveFirst"), notice: true });
      return;
    }
    const question = { title: t("deleteTitle", { name }), description: t("deleteAbout") };
    if (!(await confirm({ ...question, confirmLabel: t("delete"), danger: true }))) return;
    const send = (): Promise<unknown> => unwrap(api.POST("/v1/profile/delete", { body: { id } }));
    // Leave first, or the profile's own page would find it missing.
    if (await change.run(send, { success: t("deleted"), failure: t("deleteFailed"), reread: [] })) {
      returnTo(routes.profileList);
      await queries.invalidateQueries();
    }
  }

  return { busy: change.busy, ask };
}
