import "./ui/base.css";
import "./i18n";
import { MantineProvider } from "@mantine/core";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { sessions } from "./api";
import { ErrorBoundary } from "./ErrorBoundary";
import { cssVariablesResolver, theme } from "./ui/theme";

await sessions.load();

// The provider writes every CSS variable itself, which spares /login the stylesheet of defaults.
createRoot(document.getElementById("root") as HTMLElement).render(
  <MantineProvider
    theme={theme}
    cssVariablesResolver={cssVariablesResolver}
    deduplicateCssVariables={false}
    defaultColorScheme="auto"
  >
    <ErrorBoundary>
      <App />
    </ErrorBoundary>
  </MantineProvider>,
);
