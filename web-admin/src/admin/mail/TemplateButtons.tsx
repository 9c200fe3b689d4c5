import { Group, Text, Textarea, TextInput } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import type { GetReply } from "../calls";
import { DialogButton, DialogForm } from "../ui/FormDialog";

export type Template = GetReply<"/v1/admin/mailtemplates">["templates"][number];

interface Props {
  template?: Template;
  onSaved(name: string): void;
}

export function TemplateButtons({ template, onSaved }: Props): ReactNode {
  const { t } = useTranslation("admin");
  const name = template?.name ?? "";
  return (
    <Group gap="xs">
      <DialogButton label={t("template.new")} title={t("template.new")} variant="light">
        <TemplateForm onSaved={onSaved} />
      </DialogButton>
      {template && (
        <>
          <DialogButton label={t("edit")} title={t("template.editTitle", { name })} variant="subtle" px="sm">
            <TemplateForm template={template} onSaved={onSaved} />
          </DialogButton>
          <DialogButton
            label={t("delete")}
            title={t("template.deleteTitle", { name })}
            variant="subtle"
            color="danger"
            px="sm"
          >
            <DialogForm
              submit={t("delete")}
              run={() => unwrap(api.POST("/v1/admin/deletemailtemplate", { body: { name } }))}
              done={t("deleted", { name })}
              failed={t("template.deleteFailed")}
              danger
            >
              <Text>{t("template.deleteBody")}</Text>
            </DialogForm>
          </DialogButton>
        </>
      )}
    </Group>
  );
}

function TemplateForm({ template, onSaved }: Props): ReactNode {
  const { t } = useTranslation("admin");
  const { name = "", subject = "", body = "", button_label = "", button_url = "" } = template ?? {};
  const [draft, setDraft] = useState({ name, subject, body, button_label, button_url });
  const inputProps = (field: keyof typeof draft) => ({
    label: t(`template.${field}`),
    value: draft[field],
    onChange: (event: { currentTarget: { value: string } }) =>
      setDraft({ ...draft, [field]: event.currentTarget.value }),
  });
  async function save(): Promise<void> {
    const saved = await unwrap(
      api.POST("/v1/admin/savemailtemplate", { body: { ...draft, replace: Boolean(template) } }),
    );
    onSaved(saved.name);
  }
  return (
    <DialogForm
      submit={t("save")}
      run={save}
      done={t("template.saved")}
      failed={t("template.saveFailed")}
      disabled={!draft.name.trim() || !draft.subject.trim() || !draft.body.trim()}
    >
      {!template && <TextInput description={t("template.nameHint")} data-autofocus {...inputProps("name")} />}
      <TextInput {...inputProps("subject")} />
      <Textarea description={t("template.bodyHint")} rows={6} {...inputProps("body")} />
      <div className="fields">
        <TextInput {...inputProps("button_label")} />
        <TextInput type="url" placeholder="https://" {...inputProps("button_url")} />
      </div>
    </DialogForm>
  );
}
