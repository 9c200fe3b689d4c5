import { devices, expect, test, unwrap } from "../harness";
import { answer, button, field, link, title } from "../owner/controls";
import { homeOf, radio, shown, tab, toggle } from "./home";

const { tablet, laptop, tv } = devices;
const printer = { mac: "30:05:5c:00:00:04", ipv4: "192.168.1.24", connection: "2.4G" };

test("an owner pauses, identifies and moves a device", async ({ page, owner, router, checkScreen }) => {
  const home = homeOf(owner, router);
  await home.newProfile("Kids", "rocket", tablet);
  await router.control("join", printer);
  await home.device(printer.mac);
  const other = await home.device(laptop.mac);
  await unwrap(owner.api.POST("/v1/device/name", { body: { id: other.id, name: "Study" } }));

  await page.goto("/device/nowhere/at-all");
  await expect(shown(page, "4 new devices in the last day")).toBeVisible();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Kids", "Household"]);

  await button(page, "Pause Kids-Tablet").click();
  await answer(page, "Cancel");
  await button(page, "Pause Kids-Tablet").click();
  await radio(page, "For 30 minutes").click();
  await checkScreen("device-pause");
  await answer(page, "Yes");
  await expect(link(page, /Kids-Tablet.*Paused · (30|29) min left/)).toBeVisible();
  await home.expectBlocked(tablet);
  await checkScreen("device-list");
  await button(page, "Resume Kids-Tablet").click();
  await answer(page, "Yes");
  await expect(link(page, /Kids-Tablet.*Online/)).toBeVisible();
  await home.expectBlocked();

  await link(page, /Unnamed device.*Brother/).click();
  await expect(shown(page, "Our guess: Printer")).toBeVisible();
  await tab(page, "Usage").click();
  await expect(radio(page, "7 days")).toBeVisible();
  await tab(page, "Nerd stuff").click();
  await expect(page).toHaveURL(/tab=nerd/);
  for (const fact of [printer.ipv4, "30:05:5C:00:00:04", "Wi-Fi, 2.4 GHz"])
    await expect(shown(page, fact)).toBeVisible();
  await checkScreen("device-nerd");

  await link(page, "Identify Unnamed device").click();
  await expect(radio(page, "Printer")).toBeChecked();
  await expect(button(page, "Save")).toBeDisabled();
  await field(page, "Device name").fill("Printer #1");
  await expect(button(page, "Save")).toBeDisabled();
  await field(page, "Device name").fill("study");
  await field(page, "Device name").blur();
  await expect(shown(page, "Another device already has that name.")).toBeVisible();
  await field(page, "Device name").fill(" Zoë's scanner ");
  await radio(page, "Appliance").click();
  await checkScreen("device-identify");
  await button(page, "Save").click();
  await expect(title(page)).toHaveText("Zoë's scanner");

  await tab(page, "Settings").click();
  await expect(link(page, /Name and type.*Appliance/)).toBeVisible();
  await button(page, "Move Zoë's scanner").click();
  await radio(page, "Kids").click();
  await link(page, "Kids Profile").click();
  await expect(title(page)).toHaveText("Kids");
  await expect(shown(page, "2 of 2 online")).toBeVisible();
});

test("a device's switches follow the router's, its protection and its pause", async ({
  page,
  owner,
  router,
  checkScreen,
}) => {
  const home = homeOf(owner, router);
  const policy = async () =>
    ((await router.state()).applied.rules.devices as { mac: string }[]).find(({ mac }) => mac === tablet.mac);
  await page.goto(`/device/${(await home.device(tablet.mac)).id}`);
  await expect(shown(page, "This device uses a private address")).toBeVisible();
  await expect(shown(page, "The VPN is off for the whole router.")).toBeVisible();
  await expect(toggle(page, "VPN")).toBeDisabled();
  await expect(toggle(page, "Ad blocking")).toBeDisabled();

  const body = { id: router.id, service: "adblocking", state: true } as const;
  await home.settled(unwrap(owner.api.POST("/v1/adapter/cfg/service", { body })));
  await page.reload();
  await expect(toggle(page, "Ad blocking")).toBeChecked();
  await checkScreen("device-settings");
  await toggle(page, "Ad blocking").click();
  await expect(toggle(page, "Ad blocking")).not.toBeChecked();
  expect(await policy()).not.toHaveProperty("block_ads");
  await toggle(page, "Ad blocking").click();
  await expect(toggle(page, "Ad blocking")).toBeChecked();
  expect(await policy()).toHaveProperty("block_ads");

  await toggle(page, "Device protection").click();
  await expect(page.getByRole("dialog")).toContainText("disable device protection for this device?");
  await answer(page, "Yes");
  await expect(shown(page, "Turn on device protection first.")).toBeVisible();
  await expect(toggle(page, "Ad blocking")).toBeDisabled();
  expect(await policy()).not.toHaveProperty("block_ads");

  await button(page, "Pause Kids-Tablet").click();
  await radio(page, /Until morning/).click();
  await answer(page, "Yes");
  await expect(shown(page, /Paused · .* left/)).toBeVisible();
  await expect(shown(page, "Resume this device to change its settings.")).toBeVisible();
  await expect(toggle(page, "Device protection")).toBeDisabled();
});

test("old devices are hidden, found and forgotten", async ({ page, owner, router, checkScreen }) => {
  const home = homeOf(owner, router);
  await home.newProfile("Kids", "rocket", tablet);
  for (const { mac } of [tablet, tv]) await router.control("leave", { mac });
  await expect.poll(async () => (await home.listed()).filter(({ online }) => online).length).toBe(1);

  await page.clock.setSystemTime(Date.now() + 8 * 24 * 60 * 60 * 1000);
  await page.goto("/device/list");
  await expect(shown(page, "No new devices in the last day")).toBeVisible();
  await expect(link(page, /Kids-Tablet.*Last seen 8 days ago/)).toBeVisible();
  await expect(link(page, /Living-Room-TV/)).toBeHidden();
  await toggle(page, "Show old devices").click();
  await checkScreen("device-list-old");
  await link(page, /Living-Room-TV/).click();
  const address = page.url();
  await button(page, "Forget this device").click();
  await answer(page, "Forget");
  await expect(title(page)).toHaveText("Devices");
  await expect(link(page, /Living-Room-TV/)).toBeHidden();

  await page.goto(address);
  await expect(shown(page, "This device is not here")).toBeVisible();
});

test("250 devices are drawn a part at a time, and can be searched @desktop", async ({
  page,
  owner,
  router,
}) => {
  const home = homeOf(owner, router);
  for (let number = 4; number <= 250; number++) {
    const mac = `3c:22:fb:00:00:${number.toString(16).padStart(2, "0")}`;
    await router.control("join", { mac, hostname: `Sensor-${number}`, ipv4: `192.168.2.${number}` });
  }
  await expect.poll(async () => (await home.listed()).length).toBe(250);

  await page.goto("/home");
  await link(page, "242 more devices").click();
  await expect(button(page, "Pause Sensor-4")).toBeVisible();
  await expect(button(page, "Pause Work-Laptop")).toHaveCount(0);
  await expect(async () => {
    await page.mouse.move(640, 500);
    await page.mouse.wheel(0, 20_000);
    await expect(button(page, "Pause Work-Laptop")).toBeInViewport({ timeout: 200 });
  }).toPass();
  await expect(button(page, "Pause Sensor-50")).toHaveCount(0);

  await field(page, "Search devices").fill("3C-22-FB-00-00-FA");
  await expect(page.getByRole("button", { name: /^Pause / })).toHaveCount(1);
  await expect(button(page, "Pause Sensor-250")).toBeVisible();
  await field(page, "Search devices").fill("toaster");
  await expect(shown(page, "No device matches")).toBeVisible();
});
