import { Button, Group, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { unwrap } from "@porchlight/shared";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import { useAction } from "../calls";
import { CsvButton } from "../ui/CsvButton";
import { Card, Page } from "../ui/layout";

const type = "premium-1-year";

export function RedemptionCodesPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [text, setText] = useState("0");
  // Batches add up, so that making a second one does not lose the first.
  const [codes, setCodes] = useState<string[]>([]);
  const isWhole = /^\s*\d*\s*$/.test(text);
  const create = useAction({
    async run() {
      const made = await unwrap(
        api.POST("/v1/admin/addredemptioncodes", { body: { type, quantity: Number(text) } }),
      );
      setCodes((earlier) => [...earlier, ...made.codes]);
    },
    failed: t("redemption.failed"),
  });
  return (
    <Page title={t("redemption.title")} intro={t("redemption.intro")}>
      <Card>
        <Form onSubmit={() => create.mutate()}>
          <div className="fields">
            <NativeSelect label={t("codeType")} data={[{ value: type, label: t(`codeTypes.${type}`) }]} />
            <TextInput
              label={t("redemption.quantity")}
              inputMode="numeric"
              value={text}
              error={!isWhole && t("redemption.notWhole")}
              onChange={(event) => setText(event.currentTarget.value)}
            />
          </div>
          <Group>
            <Button type="submit" disabled={!isWhole || Number(text) === 0} loading={create.isPending}>
              {t("redemption.submit")}
            </Button>
          </Group>
        </Form>
      </Card>
      {codes.length > 0 && (
        <Card
          title={t("redemption.created", { count: codes.length })}
          intro={t("redemption.keep")}
          aside={
            <CsvButton
              fileName="redemption-codes.csv"
              rows={[["code", "type"], ...codes.map((code) => [code, type])]}
            />
          }
        >
          <Textarea
            aria-label={t("redemption.list")}
            classNames={{ input: "monospace" }}
            readOnly
            rows={Math.min(codes.length, 12)}
            value={codes.join("\n")}
          />
        </Card>
      )}
    </Page>
  );
}
