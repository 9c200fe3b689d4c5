import { routes, unwrap, validateRouterName } from "@porchlight/shared";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { api, useRouter } from "../../session";
import { Card, EditPage, TextField } from "../../ui";
import { t } from "./strings";

export default function RenameScreen(): ReactElement {
  const { id, name } = useRouter();
  const form = useForm({ mode: "onChange", defaultValues: { name } });
  return (
    <EditPage
      title={t("renameTitle")}
      back={routes.settings}
      form={form}
      save={(values) => unwrap(api.POST("/v1/adapter/cfg/name", { body: { id, name: values.name.trim() } }))}
      success={t("renamed")}
      failure={t("renameFailed")}
    >
      <Card>
        <TextField
          control={form.control}
          name="name"
          label={t("routerName")}
          hint={t("renameHint")}
          validate={validateRouterName}
          autoCapitalize="words"
          autoComplete="off"
        />
      </Card>
    </EditPage>
  );
}
