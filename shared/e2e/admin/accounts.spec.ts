import { devices, expect, freshEmail, runProgram, unwrap } from "../harness";
import { button, confirm, endSession, field, row, test } from "./desk";

async function openCustomer(page, customer) {
  await page.goto(`/admin/manage-accounts?q=${customer.router.id}`);
  await expect(page.getByRole("heading", { name: customer.email })).toBeVisible();
}

const read = (customer, path) =>
  unwrap(customer.api.GET(path, { params: { query: { id: customer.router.id } } }));

test("a shared link survives the login, and only an admin gets the panel @desktop", async ({
  page,
  server,
  accounts,
}) => {
  const email = freshEmail("support");
  const command = (name, input) =>
    runProgram("porchlight", ["admin", name, email, "--data", server.dataDir, "--password-stdin"], input);
  expect(() => command("create", "short\n")).toThrow(/at least 8 characters/);
  command("create", "first password\n");
  command("reset-password", "\uFEFFsecond password\r\n");
  const owner = await accounts.signUp();

  await page.goto(`/admin/manage-accounts?q=${owner.email}`);
  await field(page, "Email").fill(email);
  await field(page, "Password").fill("second password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: owner.email })).toBeVisible();
  await page.goto("/home", { waitUntil: "commit" });
  await expect(page).toHaveURL("/admin");

  await button(page, "Log out").click();
  await expect(page).toHaveURL(/\/login/);
  await page.goto("about:blank");
  await accounts.signInBrowser(page.context(), owner);
  await page.goto("/admin", { waitUntil: "commit" });
  await expect(page).toHaveURL(/\/onboarding/);
});

test("one search shows the whole customer, whose states can be edited and reset", async ({
  page,
  customer,
  checkScreen,
  allowConsoleError,
}) => {
  const { router } = customer;
  await page.goto("/admin");
  await expect(page.getByRole("region", { name: "Agent versions" })).toContainText(/\d routers?/);
  await checkScreen("admin-overview");

  allowConsoleError(/404.*lookupaccount|422.*admin\/state/);
  await field(page, "Find a customer").fill("nobody@example.com");
  await page.keyboard.press("Enter");
  await expect(page.getByText("No account has that email, id or MAC address.")).toBeVisible();
  await field(page, "Find a customer").fill(` ${router.mac.replaceAll(":", "-").toUpperCase()} `);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: customer.email })).toBeVisible();
  await checkScreen("admin-account");

  await button(row(page, "Kids-Tablet"), "States").click();
  await button(row(page.getByRole("dialog"), "internet-pause"), "Edit").click();
  for (const text of ["{", "null"]) {
    await field(page, "Value in JSON").fill(text);
    await expect(page.getByText(/^Invalid value/)).toBeVisible();
    await expect(button(page, "Save")).toBeDisabled();
  }
  await field(page, "Value in JSON").fill("-5");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("A pause is -1, 0 or");
  await checkScreen("admin-state-edit");
  await field(page, "Value in JSON").fill("-1");
  await confirm(page, "Edit internet-pause of Kids-Tablet", "Save");
  await expect.poll(async () => (await router.state()).blocked).toEqual([devices.tablet.mac]);
  await expect(row(page, "Kids-Tablet")).toContainText("Paused");

  await button(page, "Reset").click();
  await confirm(page, "Reset internet-pause of Kids-Tablet?", "Reset");
  await expect.poll(async () => (await router.state()).blocked).toEqual([]);
  await page.keyboard.press("Escape");

  await page.getByRole("tab", { name: "States" }).click();
  await button(row(page, "timezone"), "Edit").click();
  await field(page, "Value in JSON").fill('"Europe/Paris"');
  await confirm(page, "Edit timezone of My router", "Save");
  await expect.poll(async () => (await read(customer, "/v2/adapter/list"))[0].timezone).toBe("Europe/Paris");
  await checkScreen("admin-router-states");

  await page.getByRole("link", { name: "History" }).click();
  await expect(row(page, 'timezone = "Europe/Paris"')).toContainText("Done");
  await expect(row(page, "internet-pause = -5")).toContainText("Refused");
  await checkScreen("admin-audit");
});

test("commands reach the router @desktop", async ({ page, customer, allowConsoleError }) => {
  const { router } = customer;
  const logged = (pattern) => expect.poll(() => router.log().match(pattern)?.length ?? 0);
  const backOnline = () =>
    expect.poll(async () => (await read(customer, "/v2/adapter/list"))[0].services.online.state).toBe(true);
  await openCustomer(page, customer);

  await page.getByRole("switch", { name: "Detailed logging" }).click();
  await expect.poll(async () => (await router.state()).applied.system.debug_logging).toBe(true);
  const callsHome = router.log().match(/call-home/g)?.length ?? 0;
  await button(page, "Call home").click();
  await expect(page.getByText("My router has reported in.")).toBeVisible();
  await logged(/call-home/g).toBeGreaterThan(callsHome);

  allowConsoleError(/422.*echo/);
  await button(page, "Raw message").click();
  await field(page, "Message").fill("[1]");
  await expect(button(page, "Send")).toBeDisabled();
  await field(page, "Message").fill('{"kind": "shell"}');
  await button(page, "Send").click();
  await expect(page.getByRole("alert")).toContainText("The router obeys only");
  await field(page, "Message").fill('{"kind": "speed-test"}');
  await confirm(page, "Send a message to My router", "Send");
  await expect(page.getByText(/The router answered: \d+ Mbit\/s down/)).toBeVisible();

  await button(page, "Restart service").click();
  await confirm(page, "Restart the service on My router?", "Restart service");
  await logged(/kind=restart/g).toBe(1);
  await logged(/connected to the server/g).toBe(2);
  await backOnline();
  await page.reload();

  await button(page, "Reboot").click();
  await confirm(page, "Reboot My router?", "Reboot");
  await logged(/kind=reboot/g).toBe(1);
  await logged(/connected to the server/g).toBe(3);
});

test("deletions ask first, name their target and keep their conditions @desktop", async ({
  page,
  customer,
}) => {
  const { router } = customer;
  const name = "<b>Teens</b>";
  await unwrap(customer.api.POST("/v1/profile/create", { body: { id: router.id, name } }));
  await openCustomer(page, customer);
  await expect(button(page, "Delete router")).toBeDisabled();

  await page.getByRole("tab", { name: "Profiles (3)" }).click();
  await expect(button(row(page, "Household"), "Delete")).toBeHidden();
  await button(row(page, name), "Delete").click();
  await confirm(page, `Delete the profile ${name}?`, "Delete");
  expect(await read(customer, "/v1/profile/list")).toHaveLength(2);

  await router.control("offline", { offline: true });
  await page.getByRole("tab", { name: "Devices (3)" }).click();
  await button(row(page, "Work-Laptop"), "Delete").click();
  await confirm(page, "Delete the device Work-Laptop?", "Cancel");
  expect(await read(customer, "/v1/device/list")).toHaveLength(3);
  await button(row(page, "Work-Laptop"), "Delete").click();
  await confirm(page, "Delete the device Work-Laptop?", "Delete");
  expect(await read(customer, "/v1/device/list")).toHaveLength(2);
  await button(page, "Delete all devices").click();
  await confirm(page, "Delete every device of My router?", "Delete all devices");
  expect(await read(customer, "/v1/device/list")).toEqual([]);

  await expect(button(page, "Reboot")).toBeDisabled();
  await button(page, "Delete router").click();
  await confirm(page, "Delete My router?", "Delete router");
  await expect(page.getByText("This account has no router.")).toBeVisible();
  expect(await unwrap(customer.api.GET("/v2/adapter/list"))).toEqual([]);
});

test("an admin acts as the customer, and comes back", async ({
  page,
  admin,
  customer,
  checkScreen,
  allowConsoleError,
}) => {
  await openCustomer(page, customer);
  await button(page, "Impersonate").click();
  allowConsoleError(/422.*impersonate/);
  await field(page, "Your password").fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("The password is incorrect.");
  await field(page, "Your password").fill(admin.password);
  await page.keyboard.press("Enter");

  await expect(page).toHaveURL("/home");
  await expect(page.getByText(`You are signed in as ${customer.email}`)).toBeVisible();
  await button(page, "Pause Kids-Tablet").click();
  await button(page, "Yes").click();
  await expect(button(page, "Resume Kids-Tablet")).toBeVisible();
  await checkScreen("impersonation");

  await button(page, "End session").click();
  await button(page.getByRole("dialog"), "End session").click();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  await page.goto(`/admin/audit-log?q=${customer.email}`);
  await expect(row(page, "while impersonating")).toContainText(admin.email);
});

test("an impersonation that has ended returns to the panel @desktop", async ({
  page,
  admin,
  customer,
  accounts,
  allowConsoleError,
}) => {
  await openCustomer(page, customer);
  await button(page, "Impersonate").click();
  await field(page, "Your password").fill(admin.password);
  await page.keyboard.press("Enter");
  await button(page, "Pause Kids-Tablet").click();

  await endSession(page, accounts);
  allowConsoleError(/401/);
  await button(page, "Yes").click();
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  expect((await customer.router.state()).blocked).toEqual([]);
});

test("MAC flags are checked, saved and found again in another spelling", async ({
  page,
  customer,
  checkScreen,
}) => {
  const { mac } = customer.router;
  await openCustomer(page, customer);
  await page.getByRole("link", { name: mac }).click();
  await expect(button(page, "Save")).toBeDisabled();
  await field(page, "Claimed codes").fill("vpn-1-year, ,");
  await field(page, "Times returned").fill("two");
  await field(page, "Brand").fill("sixteen letters!");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(3);
  await expect(button(page, "Save")).toBeDisabled();

  await field(page, "Claimed codes").fill("vpn-1-year");
  await field(page, "Times returned").fill("2");
  await field(page, "Brand").fill("Acme");
  await field(page, "Trial used").selectOption("Yes");
  await button(page, "Save").click();
  await expect(page.getByText("Mac Flags Updated!")).toBeVisible();
  await checkScreen("admin-mac-flags");

  await page.goto(`/admin/manage-mac-flags?mac=${mac.replaceAll(":", "").toUpperCase()}`);
  await expect(field(page, "Times returned")).toHaveValue("2");
  await expect(field(page, "Trial used")).toHaveValue("true");
  await expect(field(page, "Brand")).toHaveValue("Acme");
});
