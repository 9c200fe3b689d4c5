import { expect, unwrap } from "../harness";
import { answer, button, field, link, title } from "../owner/controls";
import { pay, sees, test } from "./shop";

test("from a locked screen to a plan, an upgrade, a downgrade, a cancellation and a renewal", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  const stripeLoads = [];
  page.on("request", (request) => request.url().includes("stripe.com") && stripeLoads.push(request.url()));
  await page.goto("/device/list");
  await sees(page, "Subscribe to unlock this");
  await checkScreen("gate-subscribe");
  await link(page, /^Subscribe$/).click();
  await expect(page.getByRole("radio", { name: "Yearly" })).toBeChecked();
  await sees(page, "$49.00");
  await checkScreen("billing-subscribe");
  expect(stripeLoads).toEqual([]);

  await button(page, "Choose Privacy Premium").click();
  await expect(field(page, "Card number")).toBeVisible();
  await button(page, "Back to the choice").click();
  await page.getByRole("radio", { name: "Monthly" }).click();
  await button(page, "Choose Privacy Basic").click();
  await pay(page, "4000 0000 0000 0002");
  await sees(page, "Your card was declined.");
  allowConsoleError(/422.*create-checkout-session/);
  await button(page, "Add a promotion code").click();
  await field(page, "Promotion code").fill("nope");
  await page.keyboard.press("Enter");
  await sees(page, "That promotion code is not valid");
  await field(page, "Promotion code").fill(" welcome20 ");
  await button(page, "Apply").click();
  await sees(page, "WELCOME20 is applied");
  await expect(field(page, "Card number")).toBeVisible();
  await checkScreen("billing-checkout");
  await pay(page);
  await sees(page, "Subscription created!");
  await expect(page).toHaveURL("/account");
  await sees(page, /Renews on .*, at \$4\.99 a month/);
  await sees(page, "$4.00");
  await checkScreen("billing-account");

  await page.goto("/streaming");
  await sees(page, "Not included in your plan");
  await checkScreen("gate-not-included");
  await link(page, "Upgrade plan").click();
  await expect(page.getByRole("button", { name: /^Choose/ })).toHaveText(["Choose Privacy Premium"]);
  await checkScreen("billing-upgrade");
  await button(page, "Choose Privacy Premium").click();
  await expect(page.getByRole("dialog")).toContainText(/prorated.*\$4\.99 a month.*\$9\.99 a month/);
  await checkScreen("billing-confirm-change");
  await answer(page, "Change Subscription");
  await sees(page, "Plan updated!");
  await sees(page, /Renews on .*, at \$9\.99 a month/);

  await link(page, "Update subscription").click();
  await page.getByRole("radio", { name: "Monthly" }).click();
  await expect(button(page, "Your Current Plan")).toBeDisabled();
  await checkScreen("billing-manage");
  await button(page, "Choose Privacy Basic").click();
  await expect(page.getByRole("dialog")).toContainText("next billing cycle");
  await answer(page, "Change Subscription");
  await sees(page, /Changes to Privacy Basic on/);
  await button(page, "Keep current plan").click();
  await sees(page, /Renews on/);

  await button(page, "Cancel subscription").click();
  await expect(button(page.getByRole("dialog"), "Cancel subscription")).toBeDisabled();
  await page.getByRole("radio", { name: "It is too expensive" }).click();
  await checkScreen("billing-cancel");
  await answer(page, "Cancel subscription");
  await sees(page, "Subscription canceled!");
  await expect(link(page, /^Update (subscription|payment method)/)).toHaveCount(0);
  await button(page, "Renew subscription").click();
  await sees(page, "Subscription renewed!");
  await page.goto(`/account/subscribe/${router.id}`);
  await sees(page, "You are already subscribed");
});

test("a trial warns, locks its plan, takes a card, and outlives a failed payment for a week", async ({
  page,
  router,
  shop,
  checkScreen,
}) => {
  await page.goto("/account");
  await sees(page, /^Free$/);
  await link(page, /^Subscribe$/).click();
  await button(page, "Start free trial").click();
  await sees(page, "will be interrupted in under 30 days. Please add a payment method");
  await sees(page, /^Trial$/);
  await checkScreen("billing-trial");
  await page.goto(`/account/manage/${router.id}`);
  await sees(page, "in the last week of your trial");
  await page.goto("/account/purchase");
  await sees(page, "Purchases need a payment method");

  await shop.steer({ days: 24 }, (held) => !held.locked_until);
  await page.goto(`/account/manage/${router.id}`);
  await sees(page, "in under 6 days");
  await page.getByRole("radio", { name: "Monthly" }).click();
  await button(page, "Choose Privacy Basic").click();
  await answer(page, "Change Subscription");
  await sees(page, "Please add a payment method to ensure uninterrupted service");
  await link(page, "Add one").click();
  await expect(field(page, "Card number")).toBeVisible();
  await checkScreen("billing-payment-method");
  await pay(page);
  await sees(page, "Payment method updated!");
  await sees(page, "Visa ending in 4242");
  await expect(page.getByText("will be interrupted")).toBeHidden();

  await shop.steer({ days: 7, fail_cards: true }, (held) => held.grace_ends);
  await page.reload();
  await sees(page, /Your last payment failed.*to keep Privacy Basic/);
  await sees(page, /^Unpaid$/);
  await checkScreen("billing-overdue");
  await shop.steer({ days: 7 }, (held) => held.lapsed);
  await page.goto("/device/list");
  await sees(page, "Privacy Basic has stopped. These are off: device pauses, bedtimes, the VPN, data usage.");
  await checkScreen("billing-lapsed");
  await link(page, /^Update$/).click();
  await pay(page, "5555 5555 5555 4444");
  await sees(page, "Mastercard ending in 4444");
  await expect(page.getByText("has stopped")).toBeHidden();
});

test("a declined upgrade, an outage and a blocked Stripe.js each say what happened @desktop", async ({
  page,
  router,
  shop,
  allowConsoleError,
}) => {
  allowConsoleError(/409.*change-plan|503.*cancel-subscription|js\.stripe\.com|favicon/);
  await shop.subscribe(router, "Privacy Basic", "year");
  await shop.steer({ fail_cards: true });
  await page.goto(`/account/upgrade/${router.id}`);
  await button(page, "Choose Privacy Premium").click();
  await answer(page, "Change Subscription");
  await sees(page, "your plan has not changed");
  await answer(page, "Pay on Stripe’s page");
  await expect(page).toHaveURL(/flow=subscription_update_confirm/);

  await page.goto("/account");
  await page.route("https://js.stripe.com/**", (route) => route.abort(), { times: 1 });
  await link(page, "Update payment method").click();
  await sees(page, "nothing blocks js.stripe.com");
  await button(page, "Try again").click();
  await expect(field(page, "Card number")).toBeVisible();

  await shop.outage(true);
  await page.goto("/account");
  await button(page, "Cancel subscription").click();
  await page.getByRole("radio", { name: "Another reason" }).click();
  await answer(page, "Cancel subscription");
  await sees(page, "Our payment provider is not answering. Your plan is safe.");
});

test("an expired session and each reason have their message @desktop", async ({ page, owner, router }) => {
  const { prices } = await unwrap(owner.api.GET("/v1/subscription/config"));
  const open = ({ id }) =>
    unwrap(
      owner.api.POST("/v1/subscription/create-checkout-session-subscription", {
        body: { adapter_id: router.id, price_id: id },
      }),
    );
  const withdrawn = await open(prices[0]);
  await open(prices[1]);
  for (const [query, message] of [
    [`session_id=${withdrawn.session_id}`, "Checkout session expired!"],
    ["reason=code_claimed", "Code claimed!"],
    ["reason=subscription_canceled", "Subscription canceled!"],
    ["reason=subscription_renewed", "Subscription renewed!"],
  ]) {
    await page.goto(`/account?${query}`);
    await sees(page, message);
    await expect(page).toHaveURL("/account");
  }
  await expect(title(page)).toHaveText("Account");
});

test("a subscription moves to another router @desktop", async ({
  page,
  owner,
  router,
  shop,
  startRouter,
}) => {
  await shop.subscribe(router, "Privacy Basic", "year");
  await (await startRouter()).claim(owner);
  await page.goto("/account");
  await button(page, "Move Privacy Basic from My router").click();
  await answer(page, "Yes");
  await expect(button(page, "Move Privacy Basic from My router 2")).toBeVisible();
});
