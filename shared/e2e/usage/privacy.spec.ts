import { readFile } from "node:fs/promises";
import { expect, test, unwrap } from "../harness";
import { answer, button, field, link } from "../owner/controls";

test("each notification can be switched off", async ({ page, owner, router: _, checkScreen }) => {
  await page.goto("/account");
  await link(page, "Notifications").click();
  await expect(page.getByText("This server is not set up to send notifications")).toBeVisible();
  for (const name of ["New device", "Router offline", "Data cap", "VPN dropped"]) {
    await page.getByRole("switch", { name }).click();
    await expect(page.getByRole("switch", { name })).not.toBeChecked();
  }
  await page.getByRole("switch", { name: "Data cap" }).click();
  await expect(page.getByRole("switch", { name: "Data cap" })).toBeChecked();
  await checkScreen("notifications");
  const { topics } = await unwrap(owner.api.GET("/v1/client/notify/cfg"));
  expect(topics.filter(({ enabled }) => enabled)).toEqual([{ topic: "datacap", enabled: true }]);
});

test("removing routers, down to the last", async ({ page, owner, router, startRouter, checkScreen }) => {
  await (await startRouter()).claim(owner);
  async function askToRemove() {
    await page.goto("/settings");
    await page.getByRole("button", { name: "Advanced" }).click();
    await button(page, "Remove").click();
  }
  await askToRemove();
  await checkScreen("remove-router");
  await answer(page, "Cancel");
  await button(page, "Remove").click();
  await answer(page, "Remove router");
  await expect(page.getByText(/^My router( 2)? was removed/)).toBeVisible();
  await expect(page).toHaveURL("/home");
  expect(await unwrap(owner.api.GET("/v2/adapter/list"))).toHaveLength(1);

  await askToRemove();
  await answer(page, "Remove router");
  await expect(page).toHaveURL("/onboarding/get-connected");
  await expect.poll(async () => (await router.state()).claimed).toBe(false);
});

test("downloading everything, then deleting the account", async ({
  page,
  owner,
  router,
  mailbox,
  checkScreen,
  allowConsoleError,
}) => {
  await page.goto("/account");
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download all my data" }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("porchlight-data.zip");
  expect(await readFile(await download.path(), "latin1")).toMatch(/^PK.*router-1\/usage-hourly\.csv/s);
  await checkScreen("account-your-data");

  await link(page, "Delete my account").click();
  await button(page, "Delete my account").click();
  await expect(page.getByText("Password is required")).toBeVisible();
  allowConsoleError(/422.*account\/delete/);
  await field(page, "Your password").fill("not the password");
  await page.keyboard.press("Enter");
  await answer(page, "Delete for good");
  await expect(field(page, "Your password")).toHaveAttribute("aria-invalid", "true");
  await checkScreen("delete-account");

  // A poll may be under way when the session ends.
  allowConsoleError(/401/);
  await field(page, "Your password").fill(owner.password);
  await button(page, "Delete my account").click();
  await answer(page, "Delete for good");
  await expect(page).toHaveURL(/\/login/);
  await mailbox.next(owner.email, /account is deleted/);
  await expect.poll(async () => (await router.state()).claimed).toBe(false);
});
