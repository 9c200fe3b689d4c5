import type { Locator } from "@playwright/test";
import jsQR from "jsqr";
import { expect, test, unwrap } from "../harness";
import { answer, button, field, link, mainNavigation } from "./controls";

/** Reads a QR code from its pixels, as a camera would. */
async function scan(code: Locator): Promise<string | undefined> {
  const { pixels, width, height } = await code.page().evaluate(
    async (png) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]),
      );
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas?.drawImage(image, 0, 0);
      const data = canvas?.getImageData(0, 0, image.width, image.height).data ?? [];
      return { pixels: data.join(), width: image.width, height: image.height };
    },
    (await code.screenshot()).toString("base64"),
  );
  return jsQR(Uint8ClampedArray.from(pixels.split(","), Number), width, height)?.data;
}

test.beforeEach(async ({ owner, router }) => {
  const body = { id: router.id, band: "both", ssid: "Maple House", key: "porch-light-42" } as const;
  await unwrap(owner.api.POST("/v1/adapter/cfg/wifi", { body }));
});

test("a band is switched and edited, and a rejected change keeps the old network", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/409.*cfg\/wifi/);
  const wifi = async () => (await router.state()).applied.wifi;
  await page.goto("/home");
  await link(mainNavigation(page), "Wi-Fi").click();
  const band = page.getByRole("switch", { name: "2.4 GHz Wi-Fi" });
  await band.click();
  await answer(page, "Turn off");
  await expect(band).not.toBeChecked();
  expect(await wifi()).toMatchObject({ band_24: { enabled: false }, band_5: { enabled: true } });
  await checkScreen("wifi");
  await expect(band).toBeEnabled();
  await band.press("Space");
  await expect(band).toBeChecked();

  await link(page, "Maple House").first().click();
  await field(page, "Wi-Fi name").fill("家".repeat(11));
  await expect(page.getByText("WiFi name must be at most 32 bytes")).toBeVisible();
  await field(page, "Wi-Fi name").fill("Oak House");
  await button(page, "Channel: Automatic").click();
  await expect(page.getByRole("radio", { name: "Channel 52" })).toContainText("radar check");
  await checkScreen("wifi-channels");
  await page.getByRole("radio", { name: "Channel 36" }).click();

  await router.control("reject-next", { section: "wifi", reason: "The radio would not start." });
  await button(page, "Save").click();
  await expect(page.getByText("The radio would not start.")).toBeVisible();
  expect(await wifi()).toMatchObject({ band_5: { ssid: "Maple House" } });
  await checkScreen("wifi-rejected");

  await button(page, "Save").click();
  await expect(link(page, "Oak House")).toBeVisible();
  expect(await wifi()).toMatchObject({ band_5: { ssid: "Oak House", channel: 36 } });
});

test("the guest network's QR code holds its name and password, escaped", async ({
  page,
  router,
  checkScreen,
}) => {
  const guest = { ssid: "Bob's `net` | 家", key: "abc;def'gh:\\,\"" };
  await page.goto("/settings/guest-network");
  const toggle = page.getByRole("switch", { name: "Guest Wi-Fi" });
  await expect(toggle).toHaveAttribute("title", "Give this network a name and a password first");
  await field(page, "Wi-Fi name").fill(guest.ssid);
  await field(page, "Wi-Fi password").fill(guest.key);
  await button(page, "Save").click();

  const code = page.getByRole("img", { name: "QR code" });
  await expect(code).toBeVisible();
  expect((await router.state()).applied.wifi.guest).toMatchObject({ ...guest, enabled: true });
  expect(await scan(code)).toBe("WIFI:T:WPA;S:Bob's `net` | 家;P:abc\\;def'gh\\:\\\\\\,\\\";;");
  await checkScreen("wifi-guest");

  await toggle.click();
  await expect(code).toHaveCount(0);
  expect((await router.state()).applied.wifi.guest).toMatchObject({ enabled: false });
});

test("Done! waits for a slow router @desktop", async ({ page, router }) => {
  await page.goto("/settings/primary-network");
  await router.control("stall", { section: "wifi", stalled: true });
  const band = page.getByRole("switch", { name: "5 GHz Wi-Fi" });
  await band.click();
  const asked = page.waitForResponse(/adapter\/change/);
  await answer(page, "Turn off");
  await asked;
  await expect(page.getByText("Updating")).toBeVisible();
  await expect(band).toBeChecked();

  // The mark lasts two seconds, so the page watches for it on every frame.
  await Promise.all([
    page.waitForFunction(() => document.body.textContent?.includes("Done!")),
    router.control("stall", { section: "wifi", stalled: false }),
  ]);
  await expect(band).not.toBeChecked();
});
