import type { FieldErrors, Resolver } from "react-hook-form";
import type { Router } from "../../session";
import type { Provider, ProviderField } from "./providers";
import { t } from "./strings";

/** Each provider keeps its own entries, so that a look at another one loses nothing. */
export interface VpnValues {
  provider: string;
  entries: Record<string, Entry>;
}

export interface Entry {
  useSaved: boolean;
  advanced: boolean;
  creds: Record<string, string>;
}

export const blankValue = ({ options }: ProviderField): string => options.selections?.[0]?.value ?? "";

export function initialValues(router: Router, providers: Provider[]): VpnValues {
  const [choice] = router.settings.vpn;
  const entries = providers.map(({ provider, creds }): [string, Entry] => {
    const values = creds.map((field) => [
      field.field,
      (field.field === "country" && choice?.country) || blankValue(field),
    ]);
    return [
      provider,
      { useSaved: provider in router.credentials, advanced: false, creds: Object.fromEntries(values) },
    ];
  });
  return { provider: choice?.provider ?? "", entries: Object.fromEntries(entries) };
}

/** The fields that count for an entry. Those that are hidden until the server asks are among them. */
export function fieldsOf({ creds }: Provider, entry: Entry): ProviderField[] {
  if (entry.useSaved)
    return creds.filter(({ options }) => options.amendable).map((field) => ({ ...field, optional: true }));
  return creds.filter(({ options }) => entry.advanced || !options.advanced);
}

export function problemWith({ optional, options }: ProviderField, text: string): string | undefined {
  const value = text.trim();
  if (value === "") return optional ? undefined : t("required");
  const { validation } = options;
  if (validation && !new RegExp(validation.pattern).test(value)) return validation.message ?? t("invalid");
}

export function resolverFor(providers: Provider[]): Resolver<VpnValues> {
  return (values) => {
    const provider = providers.find((offered) => offered.provider === values.provider);
    const entry = values.entries[values.provider];
    if (!provider || !entry) return { values: {}, errors: { provider: { type: "required" } } };
    const problems = fieldsOf(provider, entry).flatMap((field) => {
      const message = problemWith(field, entry.creds[field.field] ?? "");
      return message ? [[field.field, { type: "validate", message }]] : [];
    });
    if (problems.length === 0) return { values, errors: {} };
    const errors = { entries: { [values.provider]: { creds: Object.fromEntries(problems) } } };
    return { values: {}, errors: errors as FieldErrors<VpnValues> };
  };
}
