import { readFile } from "node:fs/promises";
import { expect, freshEmail, unwrap } from "../harness";
import { button, confirm, endSession, field, row, test } from "./desk";

/** Goes to a page by the panel's menu, which a phone keeps behind a button. */
async function openPage(page, name) {
  if (page.url() === "about:blank") await page.goto("/admin");
  if (page.viewportSize().width < 960) await button(page, "Menu").click();
  await page.getByRole("link", { name }).click();
  await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
}

async function downloadCsv(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  return (await readFile(await download.path(), "utf8")).trim().split("\r\n");
}

test("codes are added, created, reported and downloaded", async ({ page, admin: _admin, checkScreen }) => {
  await openPage(page, "Code report");
  await expect(field(page, "From")).toHaveValue("2025-01-01");
  const remaining = async () => (await downloadCsv(page)).slice(1).map((line) => Number(line.split(",")[2]));
  const [vpnBefore, premiumBefore] = await remaining();

  await openPage(page, "Third-party codes");
  await expect(button(page, "Add codes")).toBeDisabled();
  const code = `VPN-${Date.now()}`;
  await field(page, "Codes").fill(`Code\r\n${code}-1, ${code}-2\r\n\r\n ${code}-1 \r\ntwo words`);
  await button(page, "Add codes").click();
  await expect(page.getByText("2 added, 1 skipped, 1 invalid.")).toBeVisible();
  await expect(row(page, "two words")).toContainText("Has a space");
  await checkScreen("admin-third-party-codes");

  await openPage(page, "Redemption codes");
  await expect(button(page, "Create codes")).toBeDisabled();
  await field(page, "Quantity").fill("3");
  await button(page, "Create codes").click();
  const shown = (await field(page, "New codes").inputValue()).split("\n");
  expect(new Set(shown).size).toBe(3);
  expect(await downloadCsv(page)).toEqual(["code,type", ...shown.map((made) => `${made},premium-1-year`)]);
  await checkScreen("admin-redemption-codes");

  await openPage(page, "Code report");
  await button(page, "This month").click();
  await expect(field(page, "From")).not.toHaveValue("2025-01-01");
  expect(await remaining()).toEqual([vpnBefore + 2, premiumBefore + 3]);
  await checkScreen("admin-code-report");
});

test("a bulk mail is written, previewed and sent, and one click ends it", async ({
  page,
  admin: _admin,
  accounts,
  mailbox,
  checkScreen,
}) => {
  const [reader, listed, name] = [await accounts.signUp(), freshEmail(), `tips-${Date.now()}`];
  await unwrap(reader.api.POST("/v2/account/newsletter", { body: { subscribed: true } }));
  await openPage(page, "Bulk email");
  await expect(button(page, "Send To Newsletter")).toBeDisabled();

  await button(page, "New template").click();
  await field(page, "Name").fill(name);
  await field(page, "Subject").fill("Three tips for bedtime");
  await field(page, "Text").fill("Set a <b>bedtime</b> for each child.\nAdd 30 minutes with one tap.");
  await confirm(page, "New template", "Save");
  await expect(page.locator("iframe")).toHaveAttribute("srcdoc", /Set a &lt;b&gt;bedtime/);

  await expect(button(page, "Send To Specified")).toBeDisabled();
  await field(page, "Addresses").fill(`${listed}, ${listed.toUpperCase()}\nnobody`);
  await expect(button(page, "Send To Newsletter")).toBeDisabled();
  await button(page, "Send To Specified").click();
  await confirm(page, "Three tips for bedtime", "Send");
  await expect(page.getByText("1 added, 1 skipped, 1 invalid.")).toBeVisible();
  await expect(row(page, "A list").first()).toContainText("1 of 1 sent");
  expect((await mailbox.next(listed)).text).toContain("Set a <b>bedtime</b> for each child.");
  await checkScreen("admin-bulk-email");

  await field(page, "Addresses").fill("");
  await button(page, "Send To Newsletter").click();
  await confirm(page, "Three tips for bedtime", "Send");
  await page.goto((await mailbox.next(reader.email, /Three tips/)).text.match(/Unsubscribe:\s+(\S+)/)[1]);
  await expect(page.getByRole("heading", { name: "You are unsubscribed" })).toBeVisible();
  await checkScreen("unsubscribed");
  expect(await unwrap(reader.api.GET("/v2/account/newsletter"))).toMatchObject({ subscribed: false });
});

test("owners see the account message until they dismiss it", async ({
  page,
  admin,
  customer,
  accounts,
  checkScreen,
}) => {
  const notice = page.getByText("Porchlight will be down briefly for maintenance.");
  await openPage(page, "Message accounts");
  await expect(button(page, "Show to all accounts")).toBeDisabled();
  await field(page, "String name").selectOption("maintenance_planned");
  await button(page, "Show to all accounts").click();
  await confirm(page, "Show this to every owner?", "Show to all accounts");
  await checkScreen("admin-account-message");

  await page.goto("about:blank");
  await accounts.signInBrowser(page.context(), customer);
  await page.goto("/home");
  await expect(notice).toBeVisible();
  await checkScreen("account-message");
  await button(page, "Dismiss").click();
  await expect(notice).toBeHidden();
  await page.reload({ waitUntil: "networkidle" });
  await expect(button(page, "Pause Kids-Tablet")).toBeVisible();
  await expect(notice).toBeHidden();

  await page.goto("about:blank");
  await accounts.signInBrowser(page.context(), admin);
  await page.goto("/admin/message-accounts");
  await button(page, "Take it down").click();
  await expect(page.getByText("Owners see no message.")).toBeVisible();
});

test("log levels change the server's log, and revert", async ({
  page,
  admin: _admin,
  server,
  checkScreen,
}) => {
  await openPage(page, "Log levels");
  const minutes = field(page, "Minutes until they revert");
  await minutes.fill("-3");
  await minutes.blur();
  await expect(minutes).toHaveValue("5");

  const logStart = server.log().length;
  await field(page, "HTTP server").selectOption("debug");
  await button(page, "Set levels").click();
  const inForce = page.getByRole("region", { name: "In force" });
  await expect(inForce).toContainText("Reverts at");
  await expect.poll(() => server.log().slice(logStart)).toContain("route=/v1/admin/loglevels");
  await checkScreen("admin-log-levels");

  await minutes.fill("0.001");
  await button(page, "Set levels").click();
  await expect(inForce).not.toContainText("debug");
});

test("an ended session leads to the login, which says why @desktop", async ({
  page,
  admin: _admin,
  accounts,
  allowConsoleError,
}) => {
  await openPage(page, "Audit log");
  await endSession(page, accounts);
  allowConsoleError(/401/);
  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByText("Your session has expired. Please login again.")).toBeVisible();
});
