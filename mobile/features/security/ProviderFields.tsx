import { routes, unwrap } from "@porchlight/shared";
import type { ReactElement } from "react";
import { type UseFormReturn, useWatch } from "react-hook-form";
import { goBack } from "../../navigation";
import { releaseLeaveGuard } from "../../navigation/leaveGuard";
import { api, useOfflineReason, useRouter } from "../../session";
import {
  Button,
  confirm,
  Inline,
  Segments,
  SelectField,
  Stack,
  Switch,
  Text,
  TextField,
  useChange,
} from "../../ui";
import type { Refusal } from "./connect";
import { FileField } from "./FileField";
import type { Provider, ProviderField } from "./providers";
import { t } from "./strings";
import { blankValue, fieldsOf, type VpnValues } from "./vpnForm";

interface ProviderFieldsProps {
  form: UseFormReturn<VpnValues>;
  provider: Provider;
  refusals: Refusal[];
}

const edited = { shouldDirty: true, shouldValidate: true };

/** One provider's form, drawn from the server's description of it. */
export function ProviderFields({ form, provider, refusals }: ProviderFieldsProps): ReactElement {
  const path = `entries.${provider.provider}` as const;
  const entry = useWatch({ control: form.control, name: path });
  const saved = useRouter().credentials[provider.provider];
  const refusalsOf = ({ field }: ProviderField): Refusal[] =>
    refusals.filter((refusal) => refusal.provider === provider.provider && refusal.field === field);
  const shown = fieldsOf(provider, entry).filter(
    (field) => !field.options.hidden || refusalsOf(field).length > 0,
  );
  const advanced = provider.creds.filter(({ options }) => options.advanced);

  function setAdvanced(on: boolean): void {
    for (const field of advanced) form.setValue(`${path}.creds.${field.field}`, blankValue(field), edited);
    form.setValue(`${path}.advanced`, on, edited);
  }

  function inputFor(field: ProviderField): ReactElement {
    const {
      selections,
      multiline,
      password,
      placeholder,
      html_extra: help,
      max_bytes: maxBytes,
    } = field.options;
    const name = `${path}.creds.${field.field}` as const;
    const bound = { control: form.control, name, label: field.prompt };
    const last = refusalsOf(field).at(-1);
    const error =
      last && last === refusals.at(-1) && last.value === entry.creds[field.field] ? last.message : undefined;
    if (selections) return <SelectField key={name} {...bound} options={selections} hint={help} />;
    if (multiline) {
      const fill = (text: string): void => form.setValue(name, text, edited);
      return <FileField key={name} {...bound} {...{ placeholder, error, maxBytes }} onLoad={fill} />;
    }
    return (
      <TextField
        key={name}
        {...bound}
        {...{ placeholder, error }}
        hint={entry.useSaved ? t("keptIfEmpty") : help}
        secret={password}
        // Otherwise a browser fills in the owner's Porchlight sign-in.
        autoComplete={password ? "new-password" : "off"}
      />
    );
  }

  return (
    <>
      {saved && (
        <Segments
          label={t("credentials")}
          options={[
            { value: "saved", label: t("useSaved") },
            { value: "new", label: t("useNew") },
          ]}
          value={entry.useSaved ? "saved" : "new"}
          onChange={(which) => form.setValue(`${path}.useSaved`, which === "saved", edited)}
        />
      )}
      {saved && entry.useSaved && <SavedSettings provider={provider} server={saved.server} />}
      {shown.filter(({ options }) => !options.advanced).map(inputFor)}
      {advanced.length > 0 && !entry.useSaved && (
        <Inline justify="space-between">
          <Text variant="strong">{t("advanced")}</Text>
          <Switch label={t("advanced")} value={entry.advanced} onChange={setAdvanced} />
        </Inline>
      )}
      {shown.filter(({ options }) => options.advanced).map(inputFor)}
    </>
  );
}

function SavedSettings(props: { provider: Provider; server: string }): ReactElement {
  const { id, settings } = useRouter();
  const change = useChange();
  const { provider, group_name: name } = props.provider;

  async function forget(): Promise<void> {
    const agreed = await confirm({
      title: t("forgetTitle", { provider: name }),
      description: t(settings.vpn[0]?.provider === provider ? "forgetInUse" : "forgetAbout"),
      confirmLabel: t("forgetLabel"),
      danger: true,
    });
    const send = (): Promise<unknown> =>
      unwrap(api.POST("/v1/adapter/cfg/vpn/forget", { body: { id, provider } }));
    if (!agreed || !(await change.run(send, { success: t("forgotten"), failure: t("forgetFailed") }))) return;
    releaseLeaveGuard();
    goBack(routes.security);
  }

  return (
    <Inline>
      <Stack grow gap="xs">
        <Text variant="label">{t("savedServer")}</Text>
        <Text color="inkMuted">{props.server}</Text>
      </Stack>
      <Button
        small
        variant="dangerQuiet"
        label={t("forgetLabel")}
        aria-label={t("forget")}
        busy={change.busy}
        disabled={useOfflineReason()}
        onPress={forget}
      />
    </Inline>
  );
}
