import type { Page } from "@playwright/test";
import { expect, test, unwrap } from "../harness";
import { answer, button, field, link, mainNavigation, title } from "../owner/controls";
import { sampleOffer } from "./offer";

test.use({ serverFlags: sampleOffer });

// The keys are those of RFC 7748.
const privateKey = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo=";
const serverKey = "3p7bfXt9wbTTW2HC7OQ1Nz+DQ8hbeGdNrfx+FG+IK08=";
const wireGuardFile = `\ufeff[Interface]\r\nPrivateKey = ${privateKey}\r\nAddress = 10.2.0.2\r\nPostUp = reboot\r
[Peer]\r\nPublicKey = ${serverKey}\r\nEndpoint = vpn.example.com:51820`;
const certificate = "-----BEGIN CERTIFICATE-----\nMAMCAQE=\n-----END CERTIFICATE-----\n";

const toggle = (page: Page, name: string) => page.getByRole("switch", { name, exact: true });
const radio = (page: Page, name: RegExp) => page.getByRole("radio", { name });
const status = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

async function upload(page: Page, label: string, name: string, content: string): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, `Choose a file: ${label}`).click();
  await (await chooser).setFiles({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
}

test("the switches follow the router, through a rejection and an outage", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/409.*cfg\/service/);
  await page.goto("/home");
  await link(mainNavigation(page), "Security").click();
  await expect(status(page, "No VPN yet")).toBeVisible();
  await expect(toggle(page, "VPN")).toBeDisabled();
  await expect(button(page, "Test: Through the VPN")).toBeDisabled();
  await checkScreen("security-new");

  await toggle(page, "Ad blocking").click();
  await expect(page.getByText("Done!")).toBeVisible();
  expect((await router.state()).applied.rules).toMatchObject({ new_device: { block_ads: true } });

  const malware = toggle(page, "Malware and phishing protection");
  await router.control("reject-next", { section: "rules", reason: "The list does not fit in memory." });
  await malware.click();
  await expect(page.getByText(/The list does not fit in memory/).first()).toBeVisible();
  await expect(malware).not.toBeChecked();
  await malware.click();
  await expect(malware).toBeChecked();

  await router.control("offline", { offline: true });
  for (const control of [malware, toggle(page, "Kill switch"), button(page, "Test: Without the VPN")])
    await expect(control).toBeDisabled();
  await checkScreen("security-offline");
});

test("Porchlight VPN connects, is measured, drops with its reason, and goes off", async ({
  page,
  router,
  checkScreen,
}) => {
  await page.goto("/security");
  await link(page, "Set up a VPN").click();
  await expect(button(page, "Connect")).toBeDisabled();
  await radio(page, /^Porchlight VPN/).click();
  await button(page, "Country: United States").click();
  await radio(page, /Switzerland/).click();
  await checkScreen("vpn-porchlight");
  await button(page, "Connect").click();
  await expect(page.getByText("Connected to Porchlight VPN")).toBeVisible();
  await expect(link(page, /Porchlight VPN · Switzerland/)).toBeVisible();
  await expect(link(mainNavigation(page), "Security, VPN connected")).toBeVisible();
  expect((await router.state()).applied.vpn).toMatchObject({
    wireguard: { endpoint: "ch.vpn.example:51820" },
  });

  for (const line of ["Without the VPN", "Through the VPN"]) {
    await button(page, `Test: ${line}`).click();
    await expect(page.getByRole("group", { name: line })).toContainText(
      /Tested just now.*Download\d+ Mbps.*Ping\d/,
    );
  }
  await toggle(page, "Kill switch").click();
  await expect(toggle(page, "Kill switch")).toBeChecked();
  await checkScreen("security");

  await router.control("fail-tunnel", { reason: "The VPN server stopped answering." });
  await expect(page.getByRole("alert")).toContainText("The VPN server stopped answering.");
  await expect(page.getByText(/The kill switch keeps devices that use it offline/)).toBeVisible();
  await checkScreen("security-down");
  await link(mainNavigation(page), "Home").click();
  await expect(title(page)).toHaveText("Your VPN is down");
  await link(mainNavigation(page), "Security, VPN not connected").click();
  await expect(page.getByRole("group", { name: "Through the VPN" })).toContainText("Mbps");
  await toggle(page, "VPN").click();
  await expect(status(page, "The VPN is off")).toBeVisible();
  expect((await router.state()).blocked).toEqual([]);
});

test("a WireGuard file is refused with its cause, then accepted without its script", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/422.*cfg\/vpn/);
  await page.goto("/security/vpn");
  await radio(page, /^WireGuard/).click();
  await upload(page, "Configuration file", "all.zip", "PK\x03\x04\x14\x00");
  await expect(page.getByText(/all.zip is not a text file/)).toBeVisible();
  await upload(page, "Configuration file", "big.conf", "#".repeat(50_001));
  await expect(page.getByText(/big.conf is larger than 50,000 bytes/)).toBeVisible();
  await expect(button(page, "Connect")).toBeDisabled();

  await field(page, "Configuration file").fill(`${wireGuardFile}\nJc = 4`);
  await button(page, "Connect").click();
  await expect(page.getByText(/^Error configuring WireGuard: Line 8: Jc belongs to AmneziaWG/)).toBeVisible();
  await expect(field(page, "Configuration file")).toHaveAttribute("aria-invalid", "true");
  await checkScreen("vpn-refused");

  await upload(page, "Configuration file", "home.conf", wireGuardFile);
  await expect(page.getByText("Loaded from home.conf.")).toBeVisible();
  await button(page, "Connect").click();
  await expect(page.getByText("Connected to WireGuard")).toBeVisible();
  await expect(page.getByText(/left out: PostUp\./)).toBeVisible();
  await expect(status(page, "The VPN is connected")).toBeVisible();
  expect((await router.state()).applied.vpn).toMatchObject({ wireguard: { private_key: privateKey } });
});

test("OpenVPN asks for a missing file and an account, and a wrong password is mended", async ({
  page,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/422.*cfg\/vpn/);
  await page.goto("/security/vpn");
  await radio(page, /^OpenVPN/).click();
  await upload(
    page,
    "Configuration file",
    "paris.ovpn",
    "remote paris.example 1194\nca ca.crt\nauth-user-pass\n",
  );
  await button(page, "Connect").click();
  await expect(page.getByText(/^The configuration refers to another file, "ca.crt"/)).toBeVisible();
  await upload(page, "CA certificate", "ca.crt", certificate);
  await expect(field(page, "CA certificate")).toHaveValue(certificate);
  await button(page, "Connect").click();
  await expect(page.getByText(/^This VPN needs a user name/)).toBeVisible();
  await field(page, "User name").fill("account-7");
  await field(page, "Password").fill("mistyped");
  await router.control("fail-tunnel", { reason: "The VPN refused the user name or password." });
  await field(page, "Password").press("Enter");
  await expect(
    page.getByText("Error connecting to OpenVPN: The VPN refused the user name or password."),
  ).toBeVisible();
  await expect(page.getByText("Configuring OpenVPN...")).toBeHidden();
  await checkScreen("vpn-openvpn");

  await button(page, "Cancel").click();
  await answer(page, "Leave");
  await link(page, /OpenVPN · paris.example:1194/).click();
  await expect(field(page, "Password")).toHaveValue("");
  await field(page, "Password").fill("right-one");
  await checkScreen("vpn-saved");
  await router.control("fail-tunnel", { reason: "" });
  await button(page, "Connect").click();
  await expect(page.getByText("Connected to OpenVPN")).toBeVisible();
  expect((await router.state()).applied.vpn).toMatchObject({
    openvpn: { username: "account-7", password: "right-one" },
  });

  await link(page, /OpenVPN · paris/).click();
  await radio(page, /New settings/).click();
  await expect(field(page, "Configuration file")).toHaveValue("");
  await radio(page, /Saved settings/).click();
  await button(page, "Delete saved settings").click();
  await answer(page, "Delete");
  await expect(status(page, "No VPN yet")).toBeVisible();
});

test("entry by hand is checked as it is typed, and a rejection keeps the working tunnel", async ({
  page,
  owner,
  router,
  checkScreen,
  allowConsoleError,
}) => {
  allowConsoleError(/409.*cfg\/vpn/);
  await unwrap(owner.api.POST("/v1/adapter/cfg/vpn", { body: { id: router.id, provider: "phero" } }));
  await page.goto("/security/vpn");
  await radio(page, /^WireGuard/).click();
  await radio(page, /^WireGuard by hand/).click();
  await field(page, "Server and port").fill("192.0.2.1:51820");
  await field(page, "Server's public key").fill(serverKey);
  await field(page, "Your private key").fill(` ${privateKey} `);
  await field(page, "Your address in the VPN").fill("10.2.0.2");
  await toggle(page, "Advanced settings").click();
  await field(page, "MTU").fill("big");
  await field(page, "MTU").blur();
  await expect(page.getByText("Provided value is not valid")).toBeVisible();
  await expect(button(page, "Connect")).toBeDisabled();
  await checkScreen("vpn-by-hand");
  await toggle(page, "Advanced settings").click();
  await expect(button(page, "Connect")).toBeEnabled();
  await toggle(page, "Advanced settings").click();
  await expect(field(page, "MTU")).toHaveValue("");
  await expect(page.getByText("Provided value is not valid")).toBeHidden();

  await router.control("reject-next", { section: "vpn", reason: "The router could not start WireGuard." });
  await button(page, "Connect").click();
  await expect(page.getByRole("alert")).toContainText("The router could not start WireGuard.");
  expect((await router.state()).applied.vpn).toMatchObject({ provider: "phero" });
  await button(page, "Connect").click();
  await expect(link(page, /WireGuard · 192.0.2.1:51820/)).toBeVisible();
});

test("old router software is offered no provider @desktop", async ({ page, router }) => {
  await router.control("firmware", { os: { version: "0.0.1" } });
  await page.goto("/security/vpn");
  await expect(radio(page, /^WireGuard\s*Not Supported/)).toBeDisabled();
});
