import { expect, freshEmail, linkIn, test, unwrap } from "../harness";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });
const ownerPages = /\/(home|onboarding)/;

async function logIn(page, email, password) {
  await field(page, "Email").fill(email);
  await field(page, "Password").fill(password);
  await page.keyboard.press("Enter");
}

async function choosePassword(page, password, confirmation = password) {
  await field(page, "Password").fill(password);
  await field(page, "Confirm password").fill(confirmation);
  await page.keyboard.press("Enter");
}

test("logging in needs a valid email, names a wrong password, and ignores case", async ({
  page,
  accounts,
  checkScreen,
  allowConsoleError,
}) => {
  const { email, password } = await accounts.signUp();
  await page.goto("/");
  await expect(button(page, "Log in")).toBeDisabled();
  await checkScreen("login");

  await field(page, "Email").fill("not-an-address");
  await field(page, "Password").fill(password);
  await expect(field(page, "Email")).toHaveAttribute("aria-invalid", "true");
  await expect(button(page, "Log in")).toBeDisabled();

  allowConsoleError(/401.*auth\/login/);
  await logIn(page, email, "not the password");
  await expect(page.getByRole("alert")).toHaveText("The password or username you entered is incorrect.");
  await checkScreen("login-refused");

  await logIn(page, ` ${email.toUpperCase()} `, password);
  await expect(page).toHaveURL(ownerPages);
});

test("a new customer follows the emailed link, which works once", async ({
  page,
  mailbox,
  checkScreen,
  allowConsoleError,
}) => {
  const email = freshEmail();
  await page.goto("/login");
  await page.getByRole("link", { name: "Create account" }).click();
  await expect(button(page, "Send link")).toBeDisabled();
  await field(page, "Email").fill(email);
  await checkScreen("create-account");
  await button(page, "Send link").click();
  await expect(page.getByText(`We sent a link to ${email}`)).toBeVisible();
  await checkScreen("link-sent");

  const link = linkIn(await mailbox.next(email));
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Choose a password" })).toBeVisible();
  await choosePassword(page, "short", "other");
  await expect(page.getByText("Password must be at least 8 characters")).toBeVisible();
  await expect(page.getByText("Passwords don't match")).toBeVisible();
  await checkScreen("choose-password");
  await choosePassword(page, "a long enough one");
  await expect(page).toHaveURL(ownerPages);

  allowConsoleError(/422.*confirmcustomer/);
  await page.goto(link);
  await expect(
    page.getByText("Your request to create an account has expired. Please request a new one."),
  ).toBeVisible();
  await checkScreen("link-expired");
  await page.getByRole("link", { name: "Request a new link" }).click();
  await expect(page.getByRole("heading", { name: "Create your account" })).toBeVisible();
});

test("a reset link replaces the password @desktop", async ({ page, accounts, mailbox }) => {
  const account = await accounts.signUp();
  await page.goto("/login");
  await page.getByRole("link", { name: "Reset password" }).click();
  await expect(page.getByRole("heading", { name: "Reset your password" })).toBeVisible();
  await field(page, "Email").fill(account.email);
  await page.keyboard.press("Enter");

  await page.goto(linkIn(await mailbox.next(account.email)));
  await expect(page.getByRole("heading", { name: "Choose a new password" })).toBeVisible();
  await choosePassword(page, "a different password");
  await expect(page).toHaveURL(ownerPages);
  await expect(accounts.logIn(account)).rejects.toMatchObject({ status: 401 });
  await accounts.logIn({ ...account, password: "a different password" });
});

test("a link that is spent while its form is open says so @desktop", async ({
  page,
  accounts,
  mailbox,
  server,
  allowConsoleError,
}) => {
  const email = freshEmail();
  await unwrap(
    accounts.visitor.POST("/v1/auth/newcustomer", {
      body: { email, callback: `${server.url}/passwordReset` },
    }),
  );
  const link = linkIn(await mailbox.next(email));
  await page.goto(link);
  await expect(field(page, "Confirm password")).toBeVisible();
  const verify = new URL(link).searchParams.get("verify");
  await unwrap(
    accounts.visitor.POST("/v1/auth/confirmcustomer", { body: { verify, pwd: "from another tab" } }),
  );

  allowConsoleError(/422.*confirmcustomer/);
  await choosePassword(page, "a long enough one");
  await expect(page.getByRole("alert")).toHaveText("Error during customer confirmation");
  await expect(page.getByText(/has expired. Please request a new one/)).toBeVisible();
});

test("a lost connection is not an expired link @desktop", async ({ page, allowConsoleError }) => {
  allowConsoleError(/confirmcustomer/);
  await page.route("**/confirmcustomer", (route) => route.abort(), { times: 1 });
  await page.goto("/passwordReset?verify=never-issued");
  await expect(page.getByRole("alert")).toContainText("Can't reach the server");
  await button(page, "Try again").click();
  await expect(page.getByText("Your request to reset your password has expired.")).toBeVisible();

  await page.goto("/passwordReset");
  await expect(page.getByText("No verify token provided")).toBeVisible();
});

test("the recovery page tells of the router on this network", async ({
  page,
  accounts,
  startRouter,
  checkScreen,
}) => {
  const router = await startRouter();
  await page.goto("/passwordRecovery?newCustomer=true");
  await expect(page.getByText("There is a new router on this network")).toBeVisible();

  await router.claim(await accounts.signUp());
  await router.control("offline", { offline: true });
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("status")).toContainText(
      "This network already has a router under the email o•••@example.com. That router is offline.",
      { timeout: 2000 },
    );
  }).toPass();
  await checkScreen("router-notice");
});

test("after logging in, `next` leads to a page of this server only @desktop", async ({
  page,
  accounts,
  server,
}) => {
  const { email, password } = await accounts.signUp();
  await page.goto("/login?expired=true&next=//127.0.0.1:1/home");
  await expect(page.getByRole("status")).toHaveText("Your session has expired. Please login again.");
  await logIn(page, email, password);
  await expect(page).toHaveURL(new RegExp(`^${server.url}${ownerPages.source}`));

  await page.goto("/login?next=/onboarding/help", { waitUntil: "commit" });
  await expect(page).toHaveURL("/onboarding/help");
});
