import i18next from "i18next";

// React escapes what it draws, so i18next must not.
void i18next.init({ lng: "en", resources: {}, initAsync: false, interpolation: { escapeValue: false } });

type WithoutPlural<Key> = Key extends `${infer Base}_${"zero" | "one" | "other"}` ? Base : Key;

export type Translate<Strings> = (
  key: WithoutPlural<keyof Strings & string>,
  values?: Record<string, string | number>,
) => string;

/** Registers one feature's English as an i18next namespace, and gives its typed `t`. It loads with the feature. */
export function defineStrings<Strings extends Record<string, string>>(
  namespace: string,
  english: Strings,
): Translate<Strings> {
  i18next.addResourceBundle("en", namespace, english);
  return (key: string, values) => i18next.t(key, { ...values, ns: namespace });
}
