import { act, fireEvent, screen, waitFor } from "@testing-library/react-native";
import { Dimensions } from "react-native";
import { Circle } from "react-native-svg";
import { openLink } from "../../navigation";
import { aDevice, aProfile, aRouter } from "../../testing/household";
import { launch, refusal } from "../../testing/phone";

const done = { adapter: "router-1", section: "rules", pending: 1, status: "done" };
const child = (name, fields) => aProfile({ id: name, name, system: false, role: "", ...fields });

async function press(role, name) {
  const control = await screen.findByRole(role, { name });
  await act(async () => void fireEvent.press(control));
}

beforeAll(() => Dimensions.set({ window: { width: 390, height: 844, scale: 3, fontScale: 1 } }));

test("a phone's Home has room for two profiles, and gives it to the paused and the sleepy", async () => {
  const bedtime = { enabled: true, window: {}, tonight: { minutes: 21 * 60, started: false } };
  const profiles = [
    child("First"),
    child("Second", { bedtime }),
    child("Third", { blocked: { by: "profile" } }),
  ];
  await launch({ replies: { "/v1/profile/list": profiles } });
  await screen.findByText(/Starts at 9:00\sPM/);
  expect(screen.getByRole("button", { name: "Pause Third" })).toBeTruthy();
  expect(screen.queryAllByText("First").length).toBe(0);
  // The fixture's icon, drawn with native SVG from the server's data URL.
  await waitFor(() =>
    expect(screen.UNSAFE_getAllByType(Circle).map(({ props }) => Number(props.r))).toContain(9),
  );
});

test("a pause until morning leaves the reckoning to the server", async () => {
  const app = await launch({ replies: { "/v1/profile/cfg/setting": done } });
  await press("button", "Pause Household");
  await press("radio", /Until morning/);
  await press("button", "Yes");
  await screen.findByText("Enabling Internet Pause was successful!");
  expect(app.callsTo("/v1/profile/cfg/setting")[0].body).toEqual({
    id: "profile-1",
    "internet-pause": "morning",
  });
});

test("without the plan, a filter that stayed on can be switched off from Home", async () => {
  const app = await launch({
    replies: {
      "/v2/adapter/list": [aRouter({ permissions: {}, subscribed: false })],
      "/v1/profile/list": [child("Kids", { settings: { "adult-block": true } })],
      "/v1/profile/cfg/setting": done,
    },
  });
  await press("switch", "Block adult content for Kids");
  await press("button", "Yes");
  await app.wait();
  expect(app.callsTo("/v1/profile/cfg/setting")[0].body).toEqual({ id: "Kids", "adult-block": false });
});

test("a device can leave a tunnel that is down, and cannot join it", async () => {
  const router = aRouter();
  router.services.vpn.state = true;
  router.status.vpn = 3;
  const device = aDevice();
  const app = await launch({
    beforeRender: () => openLink({ href: "/device/device-1" }),
    replies: {
      "/v2/adapter/list": [router],
      "/v1/device/list": [device],
      "/v1/device/setting": ({ body }) => {
        device.cfg[body.service].state = body.setting;
        return done;
      },
    },
  });
  await press("switch", "VPN");
  await screen.findByText("The VPN is not connected.");
  await press("switch", "VPN");
  await app.wait();
  expect(app.callsTo("/v1/device/setting").map(({ body }) => body.setting)).toEqual([false]);
});

test("a device list that fails says so, and loads on a retry", async () => {
  const app = await launch({ replies: { "/v1/device/list": refusal(404, { detail: "Router not found." }) } });
  await screen.findByText("Error loading device list");
  app.replies["/v1/device/list"] = [aDevice()];
  fireEvent.press(screen.getAllByRole("button", { name: "Try again" })[0]);
  expect(await screen.findByRole("button", { name: "Pause Tablet" })).toBeTruthy();
});
