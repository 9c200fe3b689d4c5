import { defineStrings } from "../i18n";

export const t = defineStrings("session", {
  routerOffline: "Disabled because the router is offline",
  serverUnreachable: "Disabled until the server can be reached",
  configurationMissing: "Environment configuration missing: {{names}}",
});
