import { sessionKey } from "../../src";
import { test as base, expect, freshEmail, runProgram, unwrap } from "../harness";

export const test = base.extend({
  /** An admin made on the command line, as an operator would. */
  adminLogin: [
    async ({ server }, use) => {
      const email = freshEmail("support");
      const printed = runProgram("porchlight", ["admin", "create", email, "--data", server.dataDir]);
      await use({ email, password: printed.match(/Password: (\S+)/)[1] });
    },
    { scope: "worker" },
  ],
  /** That admin, signed in in the browser. */
  async admin({ adminLogin, accounts, context }, use) {
    await accounts.signInBrowser(context, adminLogin);
    await use(adminLogin);
  },
  /** A customer with a router, while the browser stays the admin's. */
  async customer({ admin: _admin, accounts, startRouter }, use) {
    const [account, router] = await Promise.all([accounts.signUp(), startRouter()]);
    await router.claim(account);
    await use({ ...account, router });
  },
});

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const row = (scope, text) => scope.getByRole("row").filter({ hasText: text });

/** Presses a button of the dialog with that title, and waits for the dialog to go. */
export async function confirm(page, title, action) {
  const dialog = page.getByRole("dialog", { name: title });
  await button(dialog, action).click();
  await expect(dialog).toBeHidden();
}

/** Ends the browser's session on the server, behind the page's back, as its expiry would. */
export async function endSession(page, accounts) {
  const { token } = await page.evaluate((key) => JSON.parse(localStorage.getItem(key)), sessionKey);
  await unwrap(accounts.clientFor(token).POST("/v1/auth/logout"));
}
