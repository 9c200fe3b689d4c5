import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import type { adminText } from "./admin/text.en";
import { signInText } from "./signin/text.en";

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "signIn";
    resources: { signIn: typeof signInText; admin: typeof adminText };
  }
}

// The admin's text arrives with the panel's own code.
i18next.use(initReactI18next).init({
  lng: "en",
  defaultNS: "signIn",
  resources: { en: { signIn: signInText } },
  initAsync: false,
  interpolation: { escapeValue: false }, // React escapes.
});
