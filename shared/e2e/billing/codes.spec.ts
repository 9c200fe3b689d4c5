import { randomUUID } from "node:crypto";
import { expect, unwrap } from "../harness";
import { button, field, link, title } from "../owner/controls";
import { pay, sees, test } from "./shop";

const freshCode = () => `VPN-${randomUUID().slice(0, 13).toUpperCase()}`;

test("a code is bought, owed and delivered, and the invoices pile up", async ({
  page,
  owner,
  router,
  shop,
  mailbox,
  checkScreen,
}) => {
  await shop.subscribe(router, "Privacy Basic", "month");
  await shop.steer({ days: 160 });
  await page.goto("/account");
  await link(page, "Purchase a code").click();
  await sees(page, "$39.00");
  await checkScreen("billing-purchase");
  await button(page, "Choose One-year VPN code").click();
  await expect(field(page, "Card number")).toBeVisible();
  await pay(page);
  await sees(page, "Code purchased!");
  await sees(page, "Your VPN code will follow by email.");
  await sees(page, "On its way");

  const [bought, reward] = [freshCode(), freshCode()];
  await shop.stock(bought);
  expect((await mailbox.next(owner.email, /VPN code/)).text).toContain(bought);
  await shop.stock(reward);
  await shop.steer({ credit: 500 });
  await expect
    .poll(async () => (await unwrap(owner.api.GET("/v1/subscription/list-invoices"))).balance)
    .toBe(-500);
  await page.reload();
  await sees(page, bought);
  await button(page, "Claim a 1 Year code (1 left)").click();
  await sees(page, reward);

  await sees(page, "You have $5.00 of credit");
  const downloads = page.getByRole("button", { name: /^Download the invoice/ });
  await expect(downloads).toHaveCount(5);
  await button(page, "Show all 7").click();
  await expect(downloads).toHaveCount(7);
  await checkScreen("billing-invoices");
  const [tab] = await Promise.all([page.context().waitForEvent("page"), downloads.first().click()]);
  await sees(tab, "Stripe would send the PDF");
});

test("a code is redeemed once", async ({ page, router: _router, shop, checkScreen, allowConsoleError }) => {
  allowConsoleError(/422.*apply-redemption-code/);
  await page.goto("/redemption");
  await expect(button(page, "Submit")).toBeDisabled();
  await field(page, "Code").fill("WRONG");
  await page.keyboard.press("Enter");
  await sees(page, "That code is not valid");
  await checkScreen("billing-redemption");
  await field(page, "Code").fill((await shop.redemptionCode()).toLowerCase());
  await button(page, "Submit").click();
  await sees(page, "Code applied!");
  await sees(page, /^Free year$/);
  await expect(page.getByText(/^Trial$/)).toBeHidden();
  await page.goto("/redemption");
  await sees(page, "You are already subscribed");
  await expect(field(page, "Code")).toBeHidden();
});

test("onboarding goes on after a payment, and ends with the reward and the newsletter", async ({
  page,
  owner,
  router: _router,
  shop,
  mailbox,
  checkScreen,
}) => {
  await page.goto("/onboarding/router-found");
  await button(page, "Next").click();
  await expect(button(page, "Start free trial")).toBeVisible();
  await checkScreen("onboarding-subscription");
  await link(page, "Choose a plan").click();
  await button(page, "Choose Privacy Premium").click();
  await pay(page);
  await expect(title(page)).toHaveText("Privacy Premium is on");
  await button(page, "Next").click();
  await expect(page).toHaveURL("/onboarding/create-primary-network");

  const code = freshCode();
  await shop.stock(code);
  await page.goto("/onboarding/all-set");
  const newsletter = page.getByRole("checkbox", { name: /newsletter/ });
  await newsletter.click();
  await expect(newsletter).toBeChecked();
  await checkScreen("onboarding-reward");
  await button(page, "Claim my code").click();
  expect((await mailbox.next(owner.email, /VPN code/)).text).toContain(code);
  await page.goto("/account");
  await expect(page.getByRole("switch", { name: "Newsletter" })).toBeChecked();
});
