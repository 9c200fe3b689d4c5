import { expect, freshEmail, linkIn, test } from "../harness";
import { answer, button, field, link, mainNavigation, title } from "./controls";

test("the router's name and time zone", async ({ page, router, checkScreen }) => {
  await page.goto("/settings/no-such-page");
  await expect(page).toHaveURL("/settings");
  await page.getByRole("button", { name: "Advanced" }).click();
  await expect(page.getByText(router.mac)).toBeVisible();
  await checkScreen("settings");

  await link(page, "Router name").click();
  await expect(button(page, "Save")).toBeDisabled();
  await field(page, "Router name").fill("Attic <b>");
  await expect(page.getByText("Use only letters, numbers")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await checkScreen("settings-rename");
  const name = "Großmutter's rather long router name for the attic 家";
  await field(page, "Router name").fill(name);
  await page.keyboard.press("Enter");
  await expect(link(page, "Router name")).toContainText(name);

  await link(page, "Time zone").click();
  await page.getByRole("button", { name: "UTC+05:30" }).click();
  await expect(page.getByRole("radio", { name: "Kolkata" })).toBeVisible();
  await field(page, "Search time zones").fill(" são paulo");
  await page.getByRole("radio", { name: "Sao Paulo" }).press("Space");
  await expect(page.getByRole("checkbox", { name: "Wi-Fi rules of Brazil" })).toBeChecked();
  await checkScreen("settings-time-zone");
  await button(page, "Save").click();
  await expect(link(page, "Time zone")).toContainText("Sao Paulo");
  const { applied } = await router.state();
  expect(applied).toMatchObject({ rules: { time_zone: "America/Sao_Paulo" }, wifi: { country: "BR" } });
});

test("every way out of an edited form asks first @desktop", async ({ page, router: _, checkScreen }) => {
  await page.goto("/settings");
  await link(page, "Router name").click();
  await field(page, "Router name").fill("Attic");
  const exits = [
    () => button(page, "Back").click(),
    () => link(mainNavigation(page), "Home").click(),
    () => page.evaluate(() => history.back()),
  ];
  for (const exit of exits) {
    await exit();
    await answer(page, "Cancel");
    await expect(page).toHaveURL("/settings/rename");
    await expect(field(page, "Router name")).toHaveValue("Attic");
  }

  await page.evaluate(() => history.back());
  await expect(page.getByRole("dialog", { name: "Leave without saving?" })).toBeVisible();
  await checkScreen("unsaved-changes");
  await answer(page, "Leave");
  await expect(page).toHaveURL("/settings");
  await expect(link(page, "Router name")).not.toContainText("Attic");
});

test("a restart covers the app until the router is back @phone", async ({ page, owner, startRouter }) => {
  const router = await startRouter({ "sim-reboot-time": "1s" });
  await router.claim(owner);
  await page.goto("/home");
  await button(page, "Restart").click();
  // The request is held until the overlay has been seen, since the restart itself is so short.
  const overlaySeen = expect(page.getByRole("dialog", { name: "Restarting your router" })).toBeVisible();
  await page.route("**/adapter/reset", (route) => overlaySeen.then(() => route.continue()));
  await answer(page, "Restart");
  await overlaySeen;
  await expect(page.getByText("Your router is back online")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("the account's password and email", async ({
  page,
  owner,
  router: _,
  accounts,
  mailbox,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/422.*chgpwd/);
  const password = "a brighter lantern";
  await page.goto("/account");
  await expect(page.getByRole("main").getByText(owner.email)).toBeVisible();
  await checkScreen("account");

  await link(page, "Change password").click();
  await field(page, "Old password").fill("not the password");
  await field(page, "New password").fill("not the password");
  await field(page, "Confirm new password").fill("something else");
  await page.keyboard.press("Enter");
  await expect(page.getByText("New and old passwords should be different")).toBeVisible();
  await expect(page.getByText("Passwords don't match")).toBeVisible();

  await field(page, "New password").fill(password);
  await field(page, "Confirm new password").fill(password);
  await button(page, "Save").click();
  await expect(page.getByText("The password is incorrect.")).toBeVisible();
  await checkScreen("account-password");
  await field(page, "Old password").fill(owner.password);
  await button(page, "Save").click();
  await expect(page.getByText("Password changed")).toBeVisible();

  const email = freshEmail("moved");
  await link(page, owner.email).click();
  await field(page, "New email").fill(email);
  await field(page, "Password").fill(password);
  await checkScreen("account-email");
  await button(page, "Send link").click();
  await expect(title(page)).toHaveText("Account");
  await page.goto(linkIn(await mailbox.next(email)));
  await expect(page.getByRole("heading", { name: "Email changed" })).toBeVisible();
  await mailbox.next(owner.email, /email/i);
  expect(await accounts.logIn({ email, password })).toMatchObject({ email });
});
