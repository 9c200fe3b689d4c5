import { Button, Group, Switch, Text, Textarea } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { useAction } from "../calls";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { parseJson } from "./parseJson";
import type { RouterRecord } from "./record";

export function RouterActions({ router }: { router: RouterRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const { name, online } = router;
  const body = { adapter: router.id };
  const callHome = useAction({
    run: () => unwrap(api.POST("/v1/admin/callhome", { body })),
    done: t("callHome.done", { name }),
    failed: t("callHome.failed"),
  });
  const logging = useAction({
    run: (state: boolean) =>
      unwrap(api.POST("/v1/admin/adminstate", { body: { ...body, state_name: "admin_log_state", state } })),
    done: ({ result }) => t(`states.${result}`),
    failed: t("logging.failed"),
  });
  return (
    <div>
      <Group gap="xs">
        <Button
          variant="default"
          disabled={!online}
          loading={callHome.isPending}
          onClick={() => callHome.mutate()}
        >
          {t("callHome.action")}
        </Button>
        {(["reboot", "restart"] as const).map((command) => (
          <DialogButton
            key={command}
            label={t(`${command}.action`)}
            title={t(`${command}.title`, { name })}
            disabled={!online}
          >
            <DialogForm
              submit={t(`${command}.action`)}
              run={() => unwrap(api.POST(`/v1/admin/${command}`, { body }))}
              done={t(`${command}.done`, { name })}
              failed={t(`${command}.failed`)}
              danger
            >
              <Text>{t(`${command}.body`)}</Text>
            </DialogForm>
          </DialogButton>
        ))}
        <DialogButton label={t("echo.action")} title={t("echo.title", { name })} disabled={!online}>
          <RawMessageForm routerId={router.id} />
        </DialogButton>
        <Switch
          size="md"
          m="xs"
          label={t("logging.label")}
          checked={router.admin_log_state}
          disabled={logging.isPending}
          onChange={(event) => logging.mutate(event.currentTarget.checked)}
        />
      </Group>
      {!online && <p className="muted">{t("router.needsOnline")}</p>}
    </div>
  );
}

function RawMessageForm({ routerId }: { routerId: string }): ReactNode {
  const { t } = useTranslation("admin");
  const [text, setText] = useState('{ "kind": "call-home" }');
  const { value, reason } = parseJson(text);
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return (
    <DialogForm
      submit={t("echo.send")}
      run={() =>
        unwrap(api.POST("/v1/admin/echo", { body: { adapter: routerId, message: { ...(value as object) } } }))
      }
      done={({ answer }) => t("echo.done", { answer })}
      failed={t("echo.failed")}
      disabled={!isObject}
    >
      <Textarea
        label={t("echo.label")}
        description={t("echo.kinds")}
        classNames={{ input: "monospace" }}
        rows={4}
        spellCheck={false}
        data-autofocus
        value={text}
        error={!isObject && t("echo.notObject", { reason: reason ?? "" })}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </DialogForm>
  );
}

export function RouterDeletions({ router }: { router: RouterRecord }): ReactNode {
  const { t } = useTranslation("admin");
  const { name, mac, devices, online } = router;
  const deletions = [
    { text: "deleteDevices", path: "/v1/admin/deletedevices", disabled: devices.length === 0 },
    { text: "deleteRouter", path: "/v1/admin/deleteadapter", disabled: online },
  ] as const;
  return (
    <Group gap="xs">
      {deletions.map(({ text, path, disabled }) => (
        <DialogButton
          key={text}
          label={t(`${text}.action`)}
          title={t(`${text}.title`, { name })}
          variant="light"
          color="danger"
          disabled={disabled}
        >
          <DialogForm
            submit={t(`${text}.action`)}
            run={() => unwrap(api.POST(path, { body: { adapter: router.id } }))}
            done={t(`${text}.done`, { name })}
            failed={t(`${text}.failed`)}
            danger
          >
            <Text>{t(`${text}.body`, { mac })}</Text>
          </DialogForm>
        </DialogButton>
      ))}
      {online && <span className="muted">{t("deleteRouter.needsOffline")}</span>}
    </Group>
  );
}
