import type { Page } from "@playwright/test";
import { expect, test, unwrap } from "../harness";
import { button, link, mainNavigation, title } from "../owner/controls";
import { sampleOffer } from "./offer";

test.use({ serverFlags: sampleOffer });

const service = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const place = (page: Page, name: string, caption: string) =>
  service(page, name).getByRole("radio", { name: caption });

test("services move to a country or a city, and back", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/409.*streaming\/cfg/);
  const relocations = async () => (await router.state()).applied.rules.relocations;
  const relocation = page.getByRole("switch", { name: "Streaming relocation" });
  await page.goto("/home");
  await link(page, /Relocation is off/).click();
  await expect(place(page, "Netflix", "Japan")).toBeDisabled();
  await checkScreen("streaming-off");
  await relocation.click();
  await expect(page.getByText("Streaming relocation enabled successfully")).toBeVisible();
  await expect(page.getByText(/restart the streaming app/)).toBeVisible();

  await place(page, "Netflix", "Japan").click();
  await expect(service(page, "Netflix")).toContainText("Relocated to Japan");
  await expect(place(page, "Netflix", "Japan").locator("[data-testid=flag-JP] svg")).toBeVisible();
  await place(page, "Hulu", "New York").click();
  await expect(place(page, "Hulu", "New York")).toBeChecked();
  expect(await relocations()).toMatchObject([
    { service: "netflix", resolver: "192.0.2.50:5353" },
    { service: "hulu", proxies: ["192.0.2.11"] },
  ]);
  await checkScreen("streaming");

  await router.control("reject-next", { section: "rules", reason: "The router is out of memory." });
  await place(page, "Netflix", "Canada").click();
  await expect(page.getByText(/Error configuring Netflix in Canada: .*out of memory/)).toBeVisible();
  await expect(place(page, "Netflix", "Japan")).toBeChecked();

  await button(service(page, "Hulu"), "Disable relocation").click();
  await expect(service(page, "Hulu")).toContainText("Not relocated");
  await relocation.click();
  await expect(page.getByText("Streaming relocation disabled successfully")).toBeVisible();
  await expect(service(page, "Netflix")).toContainText("Japan, once relocation is on");
  expect(await relocations()).toBeUndefined();
});

test("Home lists three services with a choice, and each opens alone", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  const { id } = router;
  await unwrap(
    owner.api.POST("/v1/adapter/cfg/service", { body: { id, service: "streamrelocation", state: true } }),
  );
  const chosen = { netflix: "GB", itvx: "GB", hulu: "LAX", "mlb-tv": "CA", "disney-plus": "DE" };
  for (const [key, country] of Object.entries(chosen))
    await unwrap(owner.api.POST("/v1/streaming/cfg", { body: { id: `${id}-${key}`, country } }));

  await page.goto("/home");
  const card = page.getByRole("region", { name: "Streaming relocation" });
  await expect(card.getByRole("link")).toHaveText([/See all/, /Netflix/, /Disney\+/, /Hulu.*Los Angeles/]);
  await expect(card.locator("[data-testid=flag-DE] svg")).toBeVisible();
  await checkScreen("home-streaming");
  await link(card, /Hulu/).click();
  await expect(page).toHaveURL(/\/streaming\/hulu$/);
  await expect(title(page)).toHaveText("Hulu");
  await expect(service(page, "Netflix")).toBeHidden();

  await router.control("offline", { offline: true });
  await expect(place(page, "Hulu", "New York")).toBeDisabled();
  await expect(page.getByRole("switch")).toBeDisabled();
  await checkScreen("streaming-service-offline");

  await page.goto("/streaming/no-such-service");
  await expect(page.getByText("That service is not offered.")).toBeVisible();
  await expect(link(mainNavigation(page), "Streaming")).toHaveAttribute("aria-current", "page");
});
