import { gzipSync } from "node:zlib";
import type { Response } from "@playwright/test";
import { sessionKey } from "../../src";
import { expect, test, unwrap } from "../harness";
import { button, link, mainNavigation, title } from "./controls";

const firstLoadLimit = 500_000;

test("the first load is at most 500 KB gzip, fonts included @desktop", async ({ page, router: _ }) => {
  const files: Response[] = [];
  page.on("response", (response) => {
    if (!/^\/v\d\//.test(new URL(response.url()).pathname)) files.push(response);
  });
  await page.goto("/home");
  await expect(button(page, "Pause Kids-Tablet")).toBeVisible();
  await page.waitForLoadState("networkidle");

  const sizes = await Promise.all(files.map(async (file) => gzipSync(await file.body()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`First load of /home: ${total} bytes gzip in ${files.length} files`);
  expect(files.map((file) => file.request().resourceType())).toEqual(
    expect.arrayContaining(["script", "font"]),
  );
  expect(total).toBeLessThanOrEqual(firstLoadLimit);
});

test("an updating or offline router is announced, and its controls say why they rest", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  const listed = async () => (await unwrap(owner.api.GET("/v2/adapter/list")))[0];
  await router.control("firmware", { os: { version: "1.0.0", updating: true, percent: 40 } });
  await expect.poll(async () => (await listed())?.fw_status.fw.os.pct).toBe(40);
  await page.goto("/home");
  await expect(page.getByText("The router is online, but OS is updating! (40% complete)")).toBeVisible();

  await router.control("firmware", { os: { version: "1.0.0" } });
  await expect.poll(async () => (await listed())?.fw_status.fw.os.update).toBe(false);
  await router.control("offline", { offline: true });
  await expect(page.getByText("The router is offline! No configuration possible")).toBeVisible();
  await expect(title(page)).toHaveText("Your router is offline");
  await expect(button(page, "Restart")).toBeDisabled();
  const pause = button(page, "Pause Kids-Tablet");
  await expect(pause).toBeDisabled();
  await pause.click({ force: true });
  await expect(page.getByText("Disabled because the router is offline")).toBeVisible();
  await checkScreen("home-offline");

  await link(page, "What to do").click();
  await expect(title(page)).toHaveText("My router is offline");
});

test("the browser's Back retraces the navigation, and logging out leaves for the login page @desktop", async ({
  page,
  accounts,
  router: _,
}) => {
  await page.goto("/home");
  await link(mainNavigation(page), "Devices, 3").click();
  await expect(title(page)).toHaveText("Devices");
  await link(mainNavigation(page), "Wi-Fi").click();
  await expect(page).toHaveTitle("Wi-Fi · Porchlight");
  await page.goBack();
  await expect(link(mainNavigation(page), "Devices")).toHaveAttribute("aria-current", "page");

  await button(page, "Menu").click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await button(page, "Menu").press("Enter");
  const { token } = await page.evaluate((key) => JSON.parse(localStorage[key]), sessionKey);
  await button(page, "Log out").click();
  await expect(page).toHaveURL("/login");
  await expect
    .poll(async () => (await accounts.clientFor(token).GET("/v2/adapter/list")).response.status)
    .toBe(401);
  await page.goto("/settings");
  await expect(page).toHaveURL("/login");
});

test("a session that was ended elsewhere says so at the login page @desktop", async ({
  page,
  owner,
  router: _,
  allowConsoleError,
}) => {
  allowConsoleError(/401/);
  await page.goto("/home");
  await expect(title(page)).toHaveText("All is well at home");
  await unwrap(
    owner.api.POST("/v1/auth/chgpwd", { body: { old: owner.password, new: "a brighter lantern" } }),
  );
  await expect(page).toHaveURL(/\/login/);
  await expect(page.getByText("Your session has expired. Please login again.")).toBeVisible();
});

test("a screen that cannot be drawn gives the 500 page, and a way Home @phone", async ({
  page,
  router: _,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/SettingsScreen|This page did not load/);
  await page.route("**/SettingsScreen-*.js", (route) => route.abort());
  await page.goto("/settings");
  await expect(title(page)).toHaveText("Unexpected Error");
  await checkScreen("error-500");
  await button(page, "Go back Home").click();
  await expect(title(page)).toHaveText("All is well at home");
});
