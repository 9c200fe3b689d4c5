import { Button, Group, NativeSelect, Text } from "@mantine/core";
import { type AccountMessageName, accountMessages, formatDateTime, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { Notice } from "../../ui/Notice";
import { useAction } from "../calls";
import { DialogButton, DialogForm } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Card, Empty, Page } from "../ui/layout";

type Choice = AccountMessageName | "";

function show(name: Choice): Promise<unknown> {
  return unwrap(api.POST("/v1/admin/messageaccounts", { body: { string_name: name } }));
}

export function AccountMessagePage(): ReactNode {
  const { t } = useTranslation("admin");
  const [name, setName] = useState<Choice>("");
  const current = useQuery({
    queryKey: ["accountMessage"],
    queryFn: () => unwrap(api.GET("/v2/account/message")),
  });
  const clear = useAction({ run: () => show(""), done: t("message.cleared"), failed: t("message.failed") });
  return (
    <Page title={t("message.title")} intro={t("message.intro")}>
      <Card title={t("message.now")}>
        <Loaded query={current}>
          {({ string_name, since }) =>
            string_name === "" ? (
              <Empty>{t("message.none")}</Empty>
            ) : (
              <>
                <Notice tone="primary">{accountMessages[string_name]}</Notice>
                <Group>
                  <Button variant="default" loading={clear.isPending} onClick={() => clear.mutate()}>
                    {t("message.clear")}
                  </Button>
                  <span className="muted">{t("message.since", { when: formatDateTime(since) })}</span>
                </Group>
              </>
            )
          }
        </Loaded>
      </Card>
      <Card title={t("message.change")}>
        <NativeSelect
          label={t("message.name")}
          data={[
            { value: "", label: t("message.choose") },
            ...Object.keys(accountMessages).map((value) => ({ value, label: value })),
          ]}
          value={name}
          onChange={(event) => setName(event.currentTarget.value as Choice)}
        />
        {name && <Notice tone="neutral">{accountMessages[name]}</Notice>}
        <Group>
          <DialogButton
            label={t("message.submit")}
            title={t("message.confirm")}
            variant="filled"
            disabled={!name}
          >
            <DialogForm
              submit={t("message.submit")}
              run={() => show(name)}
              done={t("message.saved")}
              failed={t("message.failed")}
            >
              <Text>{name && accountMessages[name]}</Text>
            </DialogForm>
          </DialogButton>
        </Group>
      </Card>
    </Page>
  );
}
