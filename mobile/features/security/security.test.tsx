import { act, fireEvent, screen } from "@testing-library/react-native";
import { getDocumentAsync } from "expo-document-picker";
import { go } from "../../navigation";
import { aRouter } from "../../testing/household";
import { launch } from "../../testing/phone";

jest.mock("expo-document-picker", () => ({ getDocumentAsync: jest.fn() }));

const provider = (id, name, field, options) => ({
  provider: id,
  group_name: name,
  display_name: name,
  description: "",
  supported: true,
  creds: [{ field, prompt: "Setting", optional: false, options }],
});
const providers = [
  provider("phero", "Porchlight VPN", "country", { selections: [{ value: "CH", label: "Switzerland" }] }),
  provider("wireguard", "WireGuard", "config", { multiline: true, max_bytes: 50_000 }),
];

async function open(path, router, replies = {}) {
  const app = await launch({
    replies: { "/v2/adapter/list": [router], "/v1/adapter/cfg/vpn/services": providers, ...replies },
  });
  await act(async () => go(path));
  return app;
}

async function press(role, name) {
  const control = await screen.findByRole(role, { name });
  await act(async () => void fireEvent.press(control));
}

test("a picked file fills the form, and a tunnel that never comes up times out after a minute", async () => {
  const connecting = {
    vpn: 2,
    active_server: "wireguard",
    vpn_connections: { wireguard: { provider: "wireguard" } },
  };
  const app = await open("/security/vpn", aRouter({ status: connecting }), {
    "/v1/adapter/cfg/vpn": { status: "done", section: "vpn", pending: 1, ignored: [] },
  });
  const callServer = global.fetch;
  global.fetch = async (address, options) =>
    address.startsWith("file:") ? new Response("[Interface]") : callServer(address, options);
  getDocumentAsync.mockResolvedValue({
    assets: [{ name: "home.conf", size: 11, uri: "file:///cache/home.conf" }],
  });

  await press("radio", /WireGuard/);
  await press("button", "Choose a file: Setting");
  await screen.findByText("Loaded from home.conf.");
  await press("button", "Connect");
  await screen.findByText("Configuring WireGuard...");
  expect(app.callsTo("/v1/adapter/cfg/vpn")[0].body).toMatchObject({
    provider: "wireguard",
    creds: { config: "[Interface]" },
  });

  const timedOut = "Error connecting to WireGuard: Operation timed out";
  await app.wait(55_000);
  expect(screen.queryByText(timedOut)).toBeNull();
  await app.wait(5000);
  expect(screen.getByText(timedOut)).toBeOnTheScreen();
});

test("Porchlight VPN offers an upgrade to a plan that lacks it", async () => {
  const app = await open("/security/vpn", aRouter({ permissions: { VPN: true, PHERO_VPN: false } }));
  await press("radio", /Porchlight VPN/);
  await press("button", "Connect");
  expect(app.callsTo("/v1/adapter/cfg/vpn")).toEqual([]);
  expect(screen.getByRole("link", { name: "Upgrade" })).toBeOnTheScreen();
});

test("a filter that outlived its plan can be switched off from behind the lock", async () => {
  const lapsed = aRouter({ subscribed: false, permissions: {} });
  lapsed.services.adblocking.state = true;
  const app = await open("/security", lapsed, { "/v1/adapter/cfg/service": {} });
  await press("switch", "Ad blocking");
  expect(app.callsTo("/v1/adapter/cfg/service")[0].body).toMatchObject({
    service: "adblocking",
    state: false,
  });
  expect(screen.queryByRole("switch", { name: /Malware/ })).toBeNull();
});
