import { Button, Group, NativeSelect, TextInput } from "@mantine/core";
import { formatDate, unwrap } from "@porchlight/shared";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { api } from "../../api";
import { Form } from "../../ui/Form";
import { type PostReply, useAction } from "../calls";
import { Loaded } from "../ui/Loaded";
import { Card, Page } from "../ui/layout";

type MacFlags = PostReply<"/v1/admin/macflags">;

export function MacFlagsPage(): ReactNode {
  const { t } = useTranslation("admin");
  const [query, setQuery] = useSearchParams();
  const mac = query.get("mac") ?? "";
  const [text, setText] = useState(mac);
  const flags = useQuery({
    queryKey: ["macFlags", mac],
    queryFn: () => unwrap(api.POST("/v1/admin/macflags", { body: { mac } })),
    enabled: mac !== "",
    refetchOnWindowFocus: false,
  });
  return (
    <Page title={t("macFlags.title")} intro={t("macFlags.intro")}>
      <Card>
        <Form onSubmit={() => setQuery({ mac: text.trim() })}>
          <Group align="end" gap="xs">
            <TextInput
              flex={1}
              label={t("mac")}
              placeholder="a4:5e:60:12:34:56"
              spellCheck={false}
              value={text}
              onChange={(event) => setText(event.currentTarget.value)}
            />
            <Button type="submit" disabled={!text.trim()}>
              {t("macFlags.show")}
            </Button>
          </Group>
        </Form>
      </Card>
      {mac !== "" && (
        <Loaded query={flags} failed={t("macFlags.lookUpFailed")}>
          {(saved) => <FlagsForm key={JSON.stringify(saved)} saved={saved} />}
        </Loaded>
      )}
    </Page>
  );
}

function FlagsForm({ saved }: { saved: MacFlags }): ReactNode {
  const { t } = useTranslation("admin");
  const initial = {
    claimed_codes: saved.claimed_codes.join(", "),
    trial_consumed: String(saved.trial_consumed),
    return_count: String(saved.return_count),
    brand: saved.brand,
  };
  const [values, setValues] = useState(initial);
  type Field = keyof typeof initial;
  const changed = (field: Field): boolean => values[field].trim() !== initial[field];

  const codes =
    values.claimed_codes.trim() === "" ? [] : values.claimed_codes.split(",").map((code) => code.trim());
  const problems: Partial<Record<Field, string | false>> = {
    claimed_codes: codes.some((code) => !/\w/.test(code)) && t("macFlags.badCodes"),
    return_count: !/^\d{1,9}$/.test(values.return_count.trim()) && t("macFlags.badCount"),
    brand: changed("brand") && !/^.{1,15}$/u.test(values.brand.trim()) && t("macFlags.badBrand"),
  };
  // Only what was edited is sent, so a trial that began meanwhile is not undone.
  const body = {
    mac: saved.mac,
    claimed_codes: changed("claimed_codes") ? codes : undefined,
    trial_consumed: changed("trial_consumed") ? values.trial_consumed === "true" : undefined,
    return_count: changed("return_count") ? Number(values.return_count) : undefined,
    brand: changed("brand") ? values.brand : undefined,
  };
  const save = useAction({
    run: () => unwrap(api.POST("/v1/admin/macflags", { body })),
    done: t("macFlags.saved"),
    failed: t("macFlags.saveFailed"),
  });
  const inputProps = (field: Field) => ({
    label: t(`macFlags.${field}`),
    value: values[field],
    error: problems[field],
    onChange: (event: { currentTarget: { value: string } }) =>
      setValues({ ...values, [field]: event.currentTarget.value }),
  });

  const canSave = (Object.keys(initial) as Field[]).some(changed) && !Object.values(problems).some(Boolean);
  return (
    <Card
      title={saved.mac}
      intro={saved.created ? t("macFlags.since", { date: formatDate(saved.created) }) : t("macFlags.unknown")}
    >
      <Form onSubmit={() => save.mutate()}>
        <TextInput description={t("macFlags.codesHint")} {...inputProps("claimed_codes")} />
        <div className="fields">
          <NativeSelect
            data={[
              { value: "false", label: t("no") },
              { value: "true", label: t("yes") },
            ]}
            {...inputProps("trial_consumed")}
          />
          <TextInput inputMode="numeric" {...inputProps("return_count")} />
          <TextInput {...inputProps("brand")} />
        </div>
        <Group>
          <Button type="submit" disabled={!canSave} loading={save.isPending}>
            {t("save")}
          </Button>
        </Group>
      </Form>
    </Card>
  );
}
