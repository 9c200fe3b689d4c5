import { Group, NativeSelect, Text, Textarea } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import type { PostReply } from "../calls";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Card, Empty, Page } from "../ui/layout";
import { PasteReport } from "../ui/PasteReport";
import { Mailings } from "./Mailings";
import { type Template, TemplateButtons } from "./TemplateButtons";

export function BulkEmailPage(): ReactNode {
  const { t } = useTranslation("admin");
  const templates = useQuery({
    queryKey: ["mailTemplates"],
    queryFn: () => unwrap(api.GET("/v1/admin/mailtemplates")),
  });
  return (
    <Page title={t("mail.title")} intro={t("mail.intro")}>
      <Loaded query={templates}>{(data) => <Composer {...data} />}</Loaded>
      <Mailings />
    </Page>
  );
}

function Composer({ templates, subscribers }: { templates: Template[]; subscribers: number }): ReactNode {
  const { t } = useTranslation("admin");
  const [chosen, setChosen] = useState("");
  const [text, setText] = useState("");
  const [report, setReport] = useState<PostReply<"/v1/admin/bulkemail">>();
  const template = templates.find(({ name }) => name === chosen);
  const emails = text.trim() === "" ? [] : text.split("\n");

  async function send(): Promise<void> {
    setReport(await unwrap(api.POST("/v1/admin/bulkemail", { body: { template_name: chosen, emails } })));
  }

  return (
    <div className="columns">
      <Card title={t("mail.compose")}>
        <NativeSelect
          label={t("mail.template")}
          data={[
            { value: "", label: t("mail.choose") },
            ...templates.map(({ name }) => ({ value: name, label: name })),
          ]}
          value={template?.name ?? ""}
          onChange={(event) => setChosen(event.currentTarget.value)}
        />
        <TemplateButtons template={template} onSaved={setChosen} />
        <Textarea
          label={t("mail.emails")}
          description={t("mail.emailsHint", { count: subscribers })}
          rows={6}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        <Group gap="xs">
          {(["specified", "newsletter"] as const).map((audience) => (
            <DialogButton
              key={audience}
              label={t(`mail.${audience}.action`)}
              title={t(`mail.${audience}.title`, { subject: template?.subject ?? "", count: subscribers })}
              variant="filled"
              disabled={!template || (audience === "newsletter") !== (emails.length === 0)}
            >
              <DialogForm submit={t("mail.send")} run={send} failed={t("mail.failed")}>
                <Text>{t("mail.confirm")}</Text>
              </DialogForm>
            </DialogButton>
          ))}
        </Group>
        {report && <PasteReport report={report} />}
      </Card>
      <Card title={t("mail.preview")} intro={template && t("mail.subjectIs", { subject: template.subject })}>
        {template ? (
          <iframe className="mail-preview" title={t("mail.preview")} sandbox="" srcDoc={template.html} />
        ) : (
          <Empty>{t("mail.noPreview")}</Empty>
        )}
      </Card>
    </div>
  );
}
