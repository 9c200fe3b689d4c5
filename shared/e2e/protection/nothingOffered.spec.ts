import { expect, test } from "../harness";

test("a server with no gateways or locations says what is missing", async ({
  page,
  router: _,
  checkScreen,
}) => {
  await page.goto("/streaming");
  await expect(page.getByText("There are no services available at the moment.")).toBeVisible();
  await expect(page.getByText(/needs locations in other countries/)).toBeVisible();
  await checkScreen("streaming-empty");

  await page.goto("/security/vpn");
  await expect(page.getByRole("radio")).toHaveText([/^WireGuard/, /^OpenVPN/]);
});
