import type { Page } from "@playwright/test";
import { devices, expect, freshEmail, linkIn, test, unwrap } from "../harness";
import { answer, button, field, link, mainNavigation, title } from "./controls";

async function enterCode(page: Page, code: string): Promise<void> {
  await field(page, "Activation code").fill(code);
  await button(page, "Next").click();
}

test("a new user goes from sign-up to a paused device", async ({
  page,
  mailbox,
  startRouter,
  checkScreen,
}) => {
  const router = await startRouter();
  const email = freshEmail();
  await page.goto("/passwordRecovery?newCustomer=true");
  await field(page, "Email").fill(email);
  await page.keyboard.press("Enter");
  await page.goto(linkIn(await mailbox.next(email)));
  for (const box of [0, 1]) await page.locator("input[type=password]").nth(box).fill("lantern on the step");
  await page.keyboard.press("Enter");

  await expect(page).toHaveURL("/onboarding/get-connected");
  await expect(link(mainNavigation(page), "Home")).toBeDisabled();
  await expect(title(page)).toHaveText("Let's get connected");
  await checkScreen("onboarding-connect");
  await link(page, "OK").click();

  await field(page, "Activation code").fill("65536");
  await expect(button(page, "Next")).toBeDisabled();
  await field(page, "Activation code").fill(router.activationCode);
  await checkScreen("onboarding-activate");
  await page.keyboard.press("Enter");
  await expect(title(page)).toHaveText("We found your router");
  await expect(link(mainNavigation(page), "Home")).toBeDisabled();
  await checkScreen("onboarding-found");
  await button(page, "Next").click();

  await field(page, "Wi-Fi name").fill("Maple House ");
  await field(page, "Wi-Fi password").fill("porch-light-42");
  await checkScreen("onboarding-wifi");
  await button(page, "Create Wi-Fi").click();
  await expect(title(page)).toHaveText("You're all set");
  const network = { enabled: true, ssid: "Maple House", key: "porch-light-42" };
  expect((await router.state()).applied).toMatchObject({
    wifi: { country: "US", band_5: network, band_24: network },
    rules: { time_zone: "America/New_York" },
  });
  await checkScreen("onboarding-all-set");
  await button(page, "Go home").click();

  await expect(title(page)).toHaveText("All is well at home");
  await button(page, "Pause Kids-Tablet").click();
  await answer(page, "Yes");
  await expect(button(page, "Resume Kids-Tablet")).toBeVisible();
  expect((await router.state()).blocked).toEqual([devices.tablet.mac]);
  await checkScreen("home-first-pause");
});

test("activation says what stands in the way @phone", async ({ page, owner, startRouter, checkScreen }) => {
  const router = await startRouter({ "sim-no-radios": "true" });
  const found = async () =>
    (
      await unwrap(owner.api.GET("/v2/adapter/find", { params: { query: { code: router.activationCode } } }))
    )[0];

  async function goOfflineWith(firmware: { os?: object; manual_reboot?: boolean }): Promise<void> {
    await router.control("firmware", { ...firmware, os: { version: "1.0.0", ...firmware.os } });
    await router.control("offline", { offline: false });
    const fw_status = {
      manual_reboot: Boolean(firmware.manual_reboot),
      fw: { os: { update: Boolean(firmware.os) } },
    };
    await expect.poll(found).toMatchObject({ online: true, fw_status });
    await router.control("offline", { offline: true });
    await expect.poll(found).toMatchObject({ online: false });
  }

  await page.goto("/onboarding/activate");
  await enterCode(page, router.activationCode === "12345" ? "12346" : "12345");
  await expect(page).toHaveURL("/onboarding/router-not-found");
  await expect(link(page, "Get help")).toBeVisible();
  await checkScreen("onboarding-not-found");
  await button(page, "Go back").click();

  await goOfflineWith({});
  await enterCode(page, router.activationCode);
  await expect(title(page)).toHaveText("Your router is offline");
  await checkScreen("onboarding-retry");

  await goOfflineWith({ os: { updating: true, percent: 40 } });
  await button(page, "Try again").click();
  await expect(title(page)).toHaveText("Your router is updating");

  await goOfflineWith({ manual_reboot: true });
  await button(page, "Try again").click();
  await expect(title(page)).toHaveText("Your router needs a restart");

  await router.control("offline", { offline: false });
  await expect.poll(found).toMatchObject({ online: true });
  await button(page, "Try again").click();
  await expect(title(page)).toHaveText("We found your router");

  // A gateway with no radios has no Wi-Fi anywhere.
  await button(page, "Next").click();
  await button(page, "Go home").click();
  await expect(link(mainNavigation(page), "Wi-Fi")).toHaveCount(0);
  await link(page, "Settings").click();
  await expect(title(page)).toHaveText("Settings");
  await expect(page.getByText("Wi-Fi")).toHaveCount(0);
});

test("a failed claim returns to the start @desktop", async ({
  page,
  owner: _,
  accounts,
  startRouter,
  allowConsoleError,
}) => {
  const [router, quicker] = await Promise.all([startRouter(), accounts.signUp()]);
  allowConsoleError(/404.*adapter\/claim/);
  await page.route("**/v1/adapter/claim", async (route) => {
    await router.claim(quicker);
    await route.continue();
  });
  await page.goto("/onboarding/activate");
  await enterCode(page, router.activationCode);
  await expect(page.getByText("Error claiming router. Please try again or contact support")).toBeVisible();
  await expect(page).toHaveURL("/onboarding/get-connected");
});

test("a second router can be picked, and a third can replace the first @desktop", async ({
  page,
  owner,
  router,
  startRouter,
  checkScreen,
}) => {
  const [cabin, spare] = await Promise.all([startRouter(), startRouter()]);
  await cabin.claim(owner);
  await unwrap(owner.api.POST("/v1/adapter/cfg/name", { body: { id: router.id, name: "Hall" } }));
  await unwrap(owner.api.POST("/v1/adapter/cfg/name", { body: { id: cabin.id, name: "Cabin" } }));
  const picker = page.getByRole("button", { name: /^Switch router/ });

  await page.goto("/home");
  for (const name of ["Hall", "Cabin"]) {
    await picker.click();
    await page.getByRole("dialog").getByRole("button", { name }).click();
    await expect(picker).toHaveText(name);
  }
  await page.reload();
  await expect(picker).toHaveText("Cabin");

  await picker.click();
  await checkScreen("router-picker");
  await link(page, "New router").click();
  await link(page, "OK").click();
  await button(page, "Set it up as: An additional router").click();
  await page.getByRole("radio", { name: "A replacement for Hall" }).click();
  await enterCode(page, spare.activationCode);
  await answer(page, "Replace");
  await expect(title(page)).toHaveText("We found your router");
  const routers = await unwrap(owner.api.GET("/v2/adapter/list"));
  expect(routers.map(({ id }) => id).sort()).toEqual([cabin.id, spare.id].sort());
});

test("help answers a question, even before there is a router", async ({ page, owner: _, checkScreen }) => {
  await page.goto("/settings");
  await expect(page).toHaveURL("/onboarding/get-connected");
  await button(page, "Menu").click();
  await checkScreen("menu");
  await link(page, "Help").click();
  await page.setViewportSize({ width: page.viewportSize()?.width ?? 0, height: 600 });
  // The page hears of a scroll in the next frame, and a script could click before that.
  await link(page, "What does Porchlight know").evaluate(async (article) => {
    article.scrollIntoView({ block: "center" });
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  await link(page, "What does Porchlight know").click();
  await button(page, "Back").click();
  await expect(link(page, "What does Porchlight know")).toBeInViewport();

  await field(page, "Search help").fill("zzzqqq");
  await expect(page.getByText("No article matches")).toBeVisible();
  await field(page, "Search help").fill("how do I set the bedtme?");
  await expect(page.getByRole("main").getByRole("link").first()).toHaveText("Set a bedtime");
  await checkScreen("help");
  await link(page, "Set a bedtime").click();
  await expect(page.getByText("until 6:00 AM")).toBeVisible();
  await checkScreen("help-article");
});
