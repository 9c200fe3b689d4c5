// A server that bills, through the stand-in for Stripe. In the browser, only Stripe.js is replaced.
import { test as base, expect, freshEmail, runProgram, unwrap, waitFor } from "../harness";
import { startProgram } from "../harness/program";
import { button, field } from "../owner/controls";

const keys = { "stripe-secret-key": "sk_test_fake", "stripe-publishable-key": "pk_test_fake" };

export const test = base.extend({
  stripeUrl: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const fake = startProgram("stripe-fake", [], {});
      await use(await fake.until("its address", () => fake.output().match(/http:\S+/)?.[0]));
      await fake.stop();
    },
    { scope: "worker" },
  ],
  serverFlags: [
    ({ stripeUrl }, use) =>
      use({
        ...keys,
        "stripe-api-url": stripeUrl,
        "stripe-webhook-secret": "whsec_fake",
        "vpn-code-url": `${stripeUrl}/fake/`,
      }),
    { scope: "worker" },
  ],
  /** Prepares the account and an admin on the command line, as an operator would. */
  adminLogin: [
    async ({ server, stripeUrl }, use) => {
      const flags = Object.entries({ ...keys, "stripe-api-url": stripeUrl, "public-url": server.url });
      const setup = ["stripe", "setup", ...flags.map(([flag, value]) => `--${flag}=${value}`)];
      expect(runProgram("porchlight", setup)).toContain("PORCHLIGHT_STRIPE_WEBHOOK_SECRET=whsec_fake");
      // The running server hears of this price by webhook, and so reads them all.
      expect(runProgram("porchlight", [...setup, "--vpn-code-price=3900"])).not.toContain("whsec_");
      const email = freshEmail("billing");
      const printed = runProgram("porchlight", ["admin", "create", email, "--data", server.dataDir]);
      await use({ email, password: printed.match(/Password: (\S+)/)[1] });
    },
    { scope: "worker" },
  ],
  shop: [
    async ({ adminLogin, stripeUrl, accounts, context, owner }, use) => {
      const post = (path, values) =>
        fetch(stripeUrl + path, { method: "POST", body: new URLSearchParams(values) });
      await context.route("https://js.stripe.com/**", async (route) =>
        route.fulfill({
          contentType: "text/javascript",
          body: await (await fetch(`${stripeUrl}/fake/stripe.js`)).text(),
        }),
      );
      await context.route("**/fake/pay", async (route) =>
        route.fulfill({ body: await (await post("/fake/pay", route.request().postData())).text() }),
      );
      const prices = await waitFor("the prices", async () => {
        const config = await unwrap(owner.api.GET("/v1/subscription/config"));
        return config.prices.length === 5 ? config.prices : undefined;
      });
      const asAdmin = async (path, body) =>
        unwrap(accounts.clientFor((await accounts.logIn(adminLogin)).token).POST(path, { body }));
      const list = () => unwrap(owner.api.GET("/v1/subscription/list-subscriptions"));

      await use({
        async subscribe(router, name, interval) {
          const price = prices.find(
            ({ product, recurring }) => product.name === name && recurring?.interval === interval,
          );
          const body = { adapter_id: router.id, price_id: price.id };
          const form = await unwrap(
            owner.api.POST("/v1/subscription/create-checkout-session-subscription", { body }),
          );
          await post("/fake/pay", { secret: form.client_secret, card: "4242424242424242" });
          await waitFor("the subscription", async () => (await list()).subscriptions[0]);
        },
        /** Passes days, fails the cards or gives credit, and waits until the server has heard. */
        async steer(values, heard) {
          await post("/fake/customers", { email: owner.email, ...values });
          if (heard)
            await waitFor("the webhook", async () => heard((await list()).subscriptions[0]) || undefined);
        },
        outage: (on) => post("/fake/outage", { on }),
        stock: (code) => asAdmin("/v1/admin/addthirdpartycodes", { type: "vpn-1-year", codes: [code] }),
        redemptionCode: async () =>
          (await asAdmin("/v1/admin/addredemptioncodes", { type: "premium-1-year", quantity: 1 })).codes[0],
      });
      await post("/fake/outage", { on: false });
    },
    { auto: true },
  ],
});

export async function pay(page, card = "4242 4242 4242 4242") {
  await field(page, "Card number").fill(card);
  await button(page, "Pay").click();
}

export const sees = (page, text) => expect(page.getByText(text).first()).toBeVisible();
