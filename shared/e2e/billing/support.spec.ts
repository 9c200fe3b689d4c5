import { expect } from "../harness";
import { sees, test } from "./shop";

test("support sees the plan, with a link to the customer in Stripe @desktop", async ({
  page,
  context,
  accounts,
  adminLogin,
  router,
  shop,
}) => {
  await shop.subscribe(router, "Privacy Basic", "month");
  await accounts.signInBrowser(context, adminLogin);
  await page.goto(`/admin/manage-accounts?q=${router.id}`);
  await sees(page, /^Privacy Basic \(\w+\)$/);
  const customer = await page.getByText(/^cus_/).innerText();
  await expect(page.getByRole("link", { name: "Open in Stripe" })).toHaveAttribute(
    "href",
    `https://dashboard.stripe.com/test/customers/${customer}`,
  );
});
