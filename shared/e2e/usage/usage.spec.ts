import { devices, expect, test, unwrap } from "../harness";
import { answer, button, field, link, title } from "../owner/controls";

const gigabyte = 1024 ** 3;
const day = 86_400;

// In a zone where it is noon, no test runs into the next day.
test.beforeEach(async ({ owner, router }) => {
  const hoursWest = new Date().getUTCHours() - 12;
  const timezone = `Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}`;
  await unwrap(owner.api.POST("/v1/adapter/cfg/locale", { body: { id: router.id, timezone } }));
  await expect
    .poll(() => unwrap(owner.api.GET("/v2/adapter/list")))
    .toMatchObject([{ sync: { rules: { waiting: false } } }]);
});

test("usage on Home, by period and by device", async ({ page, owner, router, checkScreen }) => {
  const now = Math.floor(Date.now() / 1000);
  await router.control("usage", { mac: devices.tv.mac, at: now - 3 * day, rx: 6 * gigabyte });
  await router.control("usage", { mac: devices.laptop.mac, at: now - 10 * day, rx: 8 * gigabyte });
  await router.control("usage", {
    mac: devices.tablet.mac,
    rx: 3 * gigabyte,
    tx: gigabyte,
    ads: 1234,
    threats: 7,
  });
  const query = { id: router.id };
  await expect
    .poll(() => unwrap(owner.api.GET("/v1/adapter/blocked", { params: { query } })))
    .toMatchObject({ threats: 7 });

  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  await page.goto("/home");
  const today = page.getByRole("region", { name: "Today" });
  await expect(today).toContainText("1,234Ads blocked");
  await expect(today).toContainText("7Threats blocked");
  await expect(link(today, "Data usage")).toContainText("4 GB used");
  expect(scripts.filter((url) => /Plot/.test(url))).toEqual([]);
  await checkScreen("home-today");

  await link(today, "Data usage").click();
  await expect(title(page)).toHaveText("Data");
  const chart = page.getByRole("slider", { name: "Data used" });
  await expect(chart).toContainText("4 GB");
  expect(scripts.filter((url) => /Plot/.test(url))).toHaveLength(1);
  await expect(page.getByText("Nothing earlier to compare with")).toBeVisible();

  await page.getByRole("radio", { name: "7 days" }).click();
  await expect(page.getByText("25% more")).toBeVisible();
  await chart.scrollIntoViewIfNeeded();
  const { width } = await chart.boundingBox();
  await chart.hover({ position: { x: 52 + (width - 56) / 2, y: 100 } });
  await expect(chart).toHaveAttribute("aria-valuenow", "3");
  await chart.press("End");
  await expect(chart).toHaveAttribute("aria-valuetext", /: 4 GB\. .*: 0 B$/);
  await checkScreen("internet");

  await page.getByRole("radio", { name: "30 days" }).click();
  const rows = page.getByRole("region", { name: "By device" }).getByRole("link");
  await expect(rows).toHaveText(["Work-Laptop8 GB", "Living-Room-TV6 GB", "Kids-Tablet4 GB"]);
  await rows.first().click();
  await expect(page).toHaveURL(/\/device\/\w+\?tab=usage&span=30/);
  await expect(chart).toHaveAttribute("aria-valuetext", /^Last 30 days: 8 GB/);
  await checkScreen("device-usage");

  const [{ profile }] = await unwrap(owner.api.GET("/v1/device/list", { params: { query } }));
  await page.goto(`/profile/${profile}/details?tab=usage&span=30`);
  await expect(chart).toHaveAttribute("aria-valuetext", /^Last 30 days: 18 GB/);
  await expect(rows).toHaveCount(3);
  await checkScreen("profile-usage");
});

test("the data cap, also while the router is offline", async ({ page, owner, router, checkScreen }) => {
  await page.goto("/internet");
  await expect(page.getByText("No data used")).toBeVisible();
  await expect(page.getByRole("slider")).toContainText("MB");
  await expect(link(page, "Data cap")).toContainText("Disabled");
  await checkScreen("internet-empty");

  await router.control("usage", { mac: devices.tv.mac, rx: 9 * gigabyte });
  const query = { id: router.id };
  await expect.poll(() => unwrap(owner.api.GET("/v1/adapter/usage", { params: { query } }))).toHaveLength(1);
  await router.control("offline", { offline: true });

  await link(page, "Data cap").click();
  await expect(button(page, "Save")).toBeDisabled();
  await page.getByRole("switch", { name: "Monthly data cap" }).click();
  const amount = field(page, "Data each month");
  await expect(amount).toHaveValue("10");
  await amount.fill("2.5");
  await expect(page.getByText("must be a whole number")).toBeVisible();
  await expect(button(page, "Save")).toBeDisabled();
  await amount.fill(" 11 ");
  await page.getByRole("button", { name: "Start day" }).click();
  await page.getByRole("radio", { name: "31" }).click();
  await expect(page.getByText("In a shorter month")).toBeVisible();
  await checkScreen("datacap");
  await button(page, "Save").click();
  await expect(link(page, "Data cap")).toContainText("9 GB of 11 GB used");
  await expect(link(page, "Data cap")).toContainText("2 GB left");
  const [saved] = await unwrap(owner.api.GET("/v2/adapter/list"));
  expect(saved.settings.datacap).toMatchObject({ cap: 11 * 1024, day: 31 });

  await page.getByRole("radio", { name: "Cycle" }).click();
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /^This cycle: 9 GB/);
  await expect(page.getByText("is added when it returns")).toBeVisible();
  await checkScreen("internet-cap");

  await link(page, "Data cap").click();
  await amount.fill("");
  await button(page, "Cancel").click();
  await answer(page, "Cancel");
  await page.getByRole("switch", { name: "Monthly data cap" }).click();
  await button(page, "Save").click();
  await expect(link(page, "Data cap")).toContainText("Disabled");
});

test("a long list of devices starts short @desktop", async ({ page, owner, router }) => {
  const macs = Array.from({ length: 14 }, (_, number) => `02:00:00:00:01:${number + 10}`);
  const params = { query: { id: router.id, span: "7" } };
  for (const mac of macs) await router.control("join", { mac });
  await expect.poll(() => unwrap(owner.api.GET("/v1/device/list", { params }))).toHaveLength(17);
  for (const mac of macs) await router.control("usage", { mac, rx: gigabyte });
  await expect.poll(() => unwrap(owner.api.GET("/v1/adapter/usage/devices", { params }))).toHaveLength(14);

  await page.goto("/internet?span=7");
  await expect(link(page, "Unnamed device")).toHaveCount(12);
  await button(page, "Show all 14").click();
  await expect(link(page, "Unnamed device")).toHaveCount(14);
});
