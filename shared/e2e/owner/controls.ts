import type { Locator, Page } from "@playwright/test";

export const button = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });

export const link = (scope: Page | Locator, name: string | RegExp): Locator =>
  scope.getByRole("link", { name });

export const field = (page: Page, name: string): Locator => page.getByLabel(name, { exact: true });

export const title = (page: Page): Locator => page.getByRole("heading", { level: 1 });

export const mainNavigation = (page: Page): Locator => page.getByRole("navigation", { name: "Main" });

/** Presses a button of the open dialog. */
export const answer = (page: Page, name: string): Promise<void> =>
  button(page.getByRole("dialog"), name).click();
