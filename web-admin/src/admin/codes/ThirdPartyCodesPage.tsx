import { Button, Group, NativeSelect, Textarea } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import { useAction } from "../calls";
import { Card, Page } from "../ui/layout";
import { PasteReport } from "../ui/PasteReport";

const type = "vpn-1-year";

export function ThirdPartyCodesPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [text, setText] = useState("");
  const add = useAction({
    run: () => unwrap(api.POST("/v1/admin/addthirdpartycodes", { body: { type, codes: text.split("\n") } })),
    failed: t("thirdParty.failed"),
  });
  return (
    <Page title={t("thirdParty.title")} intro={t("thirdParty.intro")}>
      <Card>
        <Form onSubmit={() => add.mutate()}>
          <NativeSelect label={t("codeType")} data={[{ value: type, label: t(`codeTypes.${type}`) }]} />
          <Textarea
            label={t("thirdParty.codes")}
            description={t("thirdParty.hint")}
            classNames={{ input: "monospace" }}
            rows={8}
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <Group>
            <Button type="submit" disabled={!text.trim()} loading={add.isPending}>
              {t("thirdParty.submit")}
            </Button>
          </Group>
        </Form>
        {add.data && <PasteReport report={add.data} />}
      </Card>
    </Page>
  );
}
