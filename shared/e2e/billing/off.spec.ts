import { expect, test, unwrap } from "../harness";
import { answer, link } from "../owner/controls";

test("with billing off, the account lists its routers and sells nothing", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  await page.goto("/account");
  await expect(page.getByText(router.mac)).toBeVisible();
  await expect(page.getByText("Every feature is included")).toBeVisible();
  await expect(link(page, "Subscribe").or(page.getByText("Invoices"))).toHaveCount(0);
  await checkScreen("account-routers");

  await page.getByRole("switch", { name: "Newsletter" }).click();
  await expect(page.getByRole("switch", { name: "Newsletter" })).toBeChecked();
  expect(await unwrap(owner.api.GET("/v2/account/newsletter"))).toEqual({ subscribed: true });

  const beta = page.getByRole("switch", { name: "Beta updates" });
  await beta.click();
  await answer(page, "Enable");
  await expect(beta).toBeChecked();
  expect((await router.state()).applied.system.channel).toBe("beta");

  await page.goto(`/account/subscribe/${router.id}`);
  await expect(page.getByText("Everything is already unlocked")).toBeVisible();
});
