import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { projectRoot } from "./program";

/**
 * Holds the screen to axe and to the window's width. With SCREENSHOTS set it does so in both themes,
 * and writes a picture of each to build/screenshots.
 */
export async function checkScreen(page: Page, name: string): Promise<void> {
  if (!process.env.SCREENSHOTS) return checkAccessible(page);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await takePicture(page, `${name}-${colorScheme}`);
    await checkAccessible(page);
  }
}

async function checkAccessible(page: Page): Promise<void> {
  await settle(page);
  // Legacy mode spares a second page for each check; no screen of ours needs its frames looked into.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ["violations"] })
    .analyze();
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(findings, "serious or critical axe findings").toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  expect(overflow, "pixels by which the page is wider than the window").toBeLessThanOrEqual(0);
}

// Text that is still fading in would be measured as too faint.
async function settle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const finite = document
      .getAnimations()
      .filter((animation) => animation.effect?.getTiming().iterations !== Infinity);
    await Promise.allSettled(finite.map((animation) => animation.finished));
  });
}

// The app scrolls inside a pane, which a full-page picture would cut off, so the window grows to fit.
async function takePicture(page: Page, name: string): Promise<void> {
  const size = page.viewportSize();
  if (!size) throw new Error("A picture needs a fixed viewport.");
  const hidden = await page.evaluate(() => {
    const panes = [...document.querySelectorAll("body *")].filter((pane) =>
      /auto|scroll/.test(getComputedStyle(pane).overflowY),
    );
    return Math.max(
      ...[document.documentElement, ...panes].map((pane) => pane.scrollHeight - pane.clientHeight),
    );
  });
  await page.setViewportSize({ width: size.width, height: size.height + Math.min(hidden, 3000) });
  await settle(page);
  await page.screenshot({ path: path.join(projectRoot, "build/screenshots", `${name}-${size.width}.png`) });
  await page.setViewportSize(size);
}
