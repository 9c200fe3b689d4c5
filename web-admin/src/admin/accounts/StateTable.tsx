import { Text, Textarea } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import type { PostReply } from "../calls";
import { DataTable } from "../ui/DataTable";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { Moment } from "../ui/Moment";
import { parseJson } from "./parseJson";
import type { States } from "./record";

/** A router, a profile or a device. */
export interface Subject {
  id: string;
  name: string;
  states: States;
}

/** A null value resets the state. */
function saveState(subject: Subject, name: string, value: unknown): Promise<PostReply<"/v1/admin/state">> {
  return unwrap(api.POST("/v1/admin/state", { body: { id: subject.id, state_name: name, state: value } }));
}

export function StateTable({ subject }: { subject: Subject }): ReactNode {
  const { t } = useTranslation("admin");
  const rows = Object.entries(subject.states).map(([name, [since, value]]) => ({
    name,
    since: Number(since),
    value,
  }));
  return (
    <DataTable
      label={t("states.of", { name: subject.name })}
      rows={rows}
      rowKey={({ name }) => name}
      empty={t("states.none")}
      columns={[
        {
          header: t("states.name"),
          cell: ({ name }) => <span style={{ whiteSpace: "nowrap" }}>{name}</span>,
        },
        { header: t("states.value"), cell: ({ value }) => <code>{JSON.stringify(value)}</code> },
        {
          header: t("states.since"),
          cell: ({ since }) =>
            since ? (
              <Moment at={Math.min(since, Date.now() / 1000)} />
            ) : (
              <span className="muted">{t("states.default")}</span>
            ),
        },
        {
          header: t("actions"),
          kind: "actions",
          cell: ({ name, since, value }) => (
            <>
              {since !== 0 && (
                <DialogButton
                  label={t("states.reset")}
                  title={t("states.resetTitle", { state: name, name: subject.name })}
                  variant="subtle"
                  color="danger"
                  px="sm"
                >
                  <DialogForm
                    submit={t("states.reset")}
                    run={() => saveState(subject, name, null)}
                    done={({ result }) => t(`states.${result}`)}
                    failed={t("states.failed")}
                    danger
                  >
                    <Text>{t("states.resetBody")}</Text>
                  </DialogForm>
                </DialogButton>
              )}
              <DialogButton
                label={t("edit")}
                title={t("states.editTitle", { state: name, name: subject.name })}
                variant="subtle"
                px="sm"
              >
                <StateForm subject={subject} name={name} saved={value} />
              </DialogButton>
            </>
          ),
        },
      ]}
    />
  );
}

function StateForm({ subject, name, saved }: { subject: Subject; name: string; saved: unknown }): ReactNode {
  const { t } = useTranslation("admin");
  const [text, setText] = useState(JSON.stringify(saved, null, 2));
  const { value, reason } = parseJson(text);
  const problem = value === null && saved !== null ? t("states.useReset") : reason;
  return (
    <DialogForm
      submit={t("save")}
      run={() => saveState(subject, name, value)}
      done={({ result }) => t(`states.${result}`)}
      failed={t("states.failed")}
      disabled={Boolean(problem) || JSON.stringify(value) === JSON.stringify(saved)}
    >
      <Textarea
        label={t("states.json")}
        description={t("states.hint")}
        classNames={{ input: "monospace" }}
        autosize
        minRows={3}
        maxRows={14}
        spellCheck={false}
        data-autofocus
        value={text}
        error={problem && t("states.invalid", { reason: problem })}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </DialogForm>
  );
}
