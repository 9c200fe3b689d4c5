import { defineConfig } from "@playwright/test";
import { findChromium } from "./shared/e2e/harness/chromium";

export default defineConfig({
  testDir: "shared/e2e",
  testMatch: "*.spec.ts",
  outputDir: "build/playwright",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Generous, because a busy machine must not fail a test. Nothing waits for these to pass.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 30_000,
    locale: "en-US",
    timezoneId: "America/New_York",
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      // No name resolves, so neither a page nor the browser itself can reach past this machine.
      args: [
        "--disable-gpu",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
  // A test tagged @phone or @desktop runs at that width alone.
  projects: [
    { name: "phone", grepInvert: /@desktop/, use: { viewport: { width: 390, height: 844 }, hasTouch: true } },
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
  ],
});
