import { sessionKey } from "@porchlight/shared";
import { act, fireEvent, screen } from "@testing-library/react-native";
import { go } from "../navigation";
import { aRouter, signIn, usualReplies } from "../testing/household";
import { launch, noConnection, refusal, secureStore } from "../testing/phone";
import { chooseRouter } from "./routers";

const list = "/v2/adapter/list";
const renew = "/v1/auth/renew";

test("polling and renewal stop in the background, and start again on return", async () => {
  const app = await launch();
  const counts = () => [list, "/v1/device/list", renew].map((path) => app.callsTo(path).length);
  await screen.findByText("Tablet");
  const [routers, devices, renewals] = counts();
  expect(renewals).toBe(1);

  await app.wait(5000);
  await app.wait(5000);
  const polled = counts();
  expect(polled).toEqual([routers + 2, devices + 2, 1]);

  await app.setAppState("background");
  await app.wait(3_100_000);
  expect(counts()).toEqual(polled);

  await app.setAppState("active");
  expect(counts()).toEqual(polled.map((count) => count + 1));
});

test("an impersonator sees whose home it is, and nothing polls or renews", async () => {
  const app = await launch({
    session: { ...signIn, impersonated: true },
    replies: { "/v1/client/config": { ...usualReplies["/v1/client/config"], environment: "prod" } },
  });
  await screen.findByText("You are signed in as owner@example.com");
  await screen.findByText("You are on production");
  const before = app.callsTo(list).length;
  await app.wait(20_000);
  expect(app.callsTo(list)).toHaveLength(before);
  expect(app.callsTo(renew)).toEqual([]);
});

test("a lost connection keeps the session; a refused renewal ends it", async () => {
  const app = await launch({ replies: { [renew]: noConnection } });
  await screen.findByText("All is well at home");
  app.replies[list] = noConnection;
  await app.wait(7000);
  await screen.findByText(/Can't reach the server/);
  expect(secureStore.has(sessionKey)).toBe(true);

  app.replies[list] = app.replies[renew] = refusal(401, { unique_id: 1004 });
  await app.wait(5000);
  await screen.findByText("Welcome to Porchlight");
  expect(screen.getByText("Your session has expired. Please login again.")).toBeOnTheScreen();
  expect(secureStore.has(sessionKey)).toBe(false);
});

test("with the server out of reach, the app opens on the routers that it last saw", async () => {
  await launch();
  await screen.findByText("All is well at home");
  const remembered = secureStore.get("porchlight.routers");
  expect(remembered).not.toContain("wifi-secret");
  screen.unmount();

  const app = await launch({
    replies: { [list]: noConnection },
    beforeRender: () => secureStore.set("porchlight.routers", remembered),
  });
  await app.wait(2000);
  await screen.findByText("Out of touch");
  expect(screen.getByRole("button", { name: "Restart" })).toBeDisabled();
});

test("logging out leaves nothing of the owner on the phone", async () => {
  const app = await launch();
  fireEvent.press(screen.getByRole("button", { name: "Menu" }));
  fireEvent.press(await screen.findByText("Log out"));
  await screen.findByText("Welcome to Porchlight");
  expect([...secureStore.keys()]).toEqual(["porchlight.server"]);
  expect(app.callsTo("/v1/auth/logout")).toMatchObject([{ authorization: "Bearer token-1" }]);
});

test("missing configuration stops at the 500 page, which names it", async () => {
  const reactLog = jest.spyOn(console, "error").mockImplementation();
  await launch({ session: null, replies: { "/v1/client/config": {} } });
  await screen.findByText("Environment configuration missing: app_key, environment");
  expect(screen.getByText("500")).toBeOnTheScreen();
  reactLog.mockRestore();
});

test("a slow change outlasts a dropped connection, and is Done! only when the router says so", async () => {
  const change = { adapter: "router-1", section: "wifi", pending: 7, status: "waiting" };
  const app = await launch({
    replies: { "/v1/adapter/cfg/wifi": change, "/v1/adapter/change": noConnection },
  });
  await act(async () => go("/settings/guest-network"));
  fireEvent.press(await screen.findByRole("switch", { name: "Guest Wi-Fi" }));
  await screen.findByText("Updating");

  await app.wait(16_000);
  expect(screen.getByText("Waiting for the router")).toBeOnTheScreen();

  app.replies["/v1/adapter/change"] = { ...change, status: "done" };
  await screen.findByText("Done!");
  await app.wait(2000);
  expect(screen.queryByText("Done!")).toBeNull();
});

test("the selected router is the current one, else the first online, else the first", () => {
  const [down, up] = [aRouter({ id: "down", online: false }), aRouter({ id: "up" })];
  expect(chooseRouter([down, up], "down")).toBe(down);
  expect(chooseRouter([down, up], "removed")).toBe(up);
  expect(chooseRouter([down], undefined)).toBe(down);
});
