import { act, fireEvent, screen } from "@testing-library/react-native";
import { Linking, Platform } from "react-native";
import { go } from "../../navigation/go";
import { aRouter, signIn } from "../../testing/household";
import { launch, noConnection, secureStore } from "../../testing/phone";
import { linkOf } from "./locations";

let mockPhone = {};

jest.mock("expo-constants", () => ({ expoConfig: { extra: { firebase: true } } }));

jest.mock("@react-native-firebase/messaging", () => {
  const listen = (event) => (_, listener) => {
    const { listeners } = mockPhone;
    listeners[event].add(listener);
    return () => listeners[event].delete(listener);
  };
  return {
    getMessaging: () => ({}),
    getToken: async () => mockPhone.token,
    deleteToken: async () => {
      mockPhone.token = undefined;
    },
    getInitialNotification: async () => mockPhone.startedBy ?? null,
    onNotificationOpenedApp: listen("tap"),
    onMessage: listen("arrival"),
    onTokenRefresh: listen("token"),
  };
});

jest.mock("expo-notifications", () => {
  const permissions = () => ({
    status: mockPhone.permission,
    granted: mockPhone.permission === "granted",
    canAskAgain: mockPhone.permission === "undetermined" || mockPhone.asksTwice === true,
  });
  return {
    AndroidImportance: { HIGH: 6 },
    setNotificationChannelAsync: async (id) => {
      mockPhone.channel = id;
    },
    getPermissionsAsync: async () => permissions(),
    async requestPermissionsAsync() {
      mockPhone.prompts += 1;
      mockPhone.permission = mockPhone.answer;
      return permissions();
    },
  };
});

const topics = ["new-device", "offline", "datacap", "vpn"].map((topic) => ({ topic, enabled: true }));

async function start({ replies, session, ...phone } = {}) {
  const listeners = { tap: new Set(), arrival: new Set(), token: new Set() };
  mockPhone = { token: "fcm-1", permission: "granted", answer: "granted", prompts: 0, listeners, ...phone };
  const app = await launch({
    session,
    replies: {
      "/v2/adapter/list": [aRouter(), aRouter({ id: "router-2", name: "Cabin" })],
      "/v1/client/notify/cfg": { available: true, phones: 1, topics },
      "/v1/client/notify": {},
      ...replies,
    },
  });
  await app.wait(100);
  return {
    ...app,
    tokens: () => app.callsTo("/v1/client/notify").map(({ body }) => body.token),
    selected: () => JSON.parse(secureStore.get("porchlight.routers")).selectedId,
    async emit(event, message) {
      await act(async () => [...listeners[event]].map((listener) => listener(message)));
      await app.wait(100);
    },
    async press(name) {
      fireEvent.press(await screen.findByRole("button", { name }));
      await app.wait(100);
    },
  };
}

const push = (location, adapter = "router-2") => ({
  notification: { title: "Something happened", body: location },
  data: { location, adapter, id: "x1" },
});

const screens = Object.entries({
  ACCOUNTSETTINGS: "/settings",
  ADAPTERSETTINGS: "/security",
  CREATENETWORK: "/onboarding/create-primary-network",
  DATACAP: "/internet/datacap",
  DEVICELIST: "/device/list",
  DEVICEDETAIL: "/device/x1",
  DEVICEUSAGE: "/device/x1?tab=usage",
  DEVICESETTINGS: "/device/x1?tab=settings",
  DEVICENERDSTUFF: "/device/x1?tab=nerd",
  DEVICEUPDATE: "/device/identify/x1",
  EDITACCOUNT: "/settings/edit",
  GETCONNECTED: "/onboarding/get-connected",
  HELP: "/onboarding/help",
  HOME: "/home",
  IMPERSONATE: "/settings",
  INTERNET: "/internet",
  PROFILECREATE: "/profile/create",
  PROFILEDETAILS: "/profile/x1/details",
  PROFILEUSAGE: "/profile/x1/details?tab=usage",
  PROFILESETTINGS: "/profile/x1/details?tab=settings",
  PROFILEDEVICES: "/profile/x1/details?tab=devices",
  PROFILEDEVICEMANAGER: "/profile/x1/manage",
  PROFILEUPDATE: "/profile/x1/edit",
  PROFILESCHOOLNIGHTS: "/profile/x1/school-nights",
  PROFILEWEEKENDS: "/profile/x1/weekends",
  RENAMEROUTER: "/settings/rename",
  ROUTERS: "/account",
  STREAMING: "/streaming",
  STREAMINGSERVICE: "/streaming/x1",
  SUBSCRIPTION: "/account",
  TIMEZONE: "/settings/timezone",
});

// Home lies under every pushed screen, and drawing it each time would be most of this file's time.
jest.mock("../home/HomeScreen", () => ({ __esModule: true, default: () => null }));

test("every location code opens its screen, on the router that it names", async () => {
  const app = await start();
  for (const [index, [code, href]] of screens.entries()) {
    const router = index % 2 ? "router-1" : "router-2";
    await app.emit("tap", push(code, router));
    expect([code, app.href(), app.selected()]).toEqual([code, href, router]);
    expect(screen.queryByText("Unexpected Error")).toBeNull();
  }
});

test.each([
  ["DEVICEDETAIL", "/device/x1"],
  ["SUBSCRIPTION", "/account"],
])("%s opens %s from a cold start, the background and the foreground", async (code, href) => {
  const app = await start({ startedBy: push(code) });
  expect([app.href(), app.selected()]).toEqual([href, "router-2"]);
  await app.pressBack();
  expect(app.href()).toBe("/home");

  await app.setAppState("background");
  await app.emit("tap", push(code, "router-1"));
  await app.setAppState("active");
  expect([app.href(), app.selected()]).toEqual([href, "router-1"]);
  await app.pressBack();

  await app.emit("arrival", push(code));
  expect([app.href(), app.selected()]).toEqual(["/home", "router-1"]);
  fireEvent.press(screen.getByText("View"));
  await app.wait(100);
  expect([app.href(), app.selected()]).toEqual([href, "router-2"]);
});

test("a push that names no known screen leads Home, and an id stays an id", () => {
  for (const data of [
    undefined,
    { location: "FROM_A_NEWER_SERVER" },
    { location: "DEVICEDETAIL" },
    { location: 7 },
  ])
    expect(linkOf(data)).toEqual({ href: "/home" });
  expect(linkOf({ location: " deviceDetail", id: "../../account/delete?" }).href).toBe(
    "/device/..%2F..%2Faccount%2Fdelete%3F",
  );
});

test("pushes that come while the app is open show one at a time", async () => {
  const app = await start();
  await app.emit("arrival", push("INTERNET"));
  await app.emit("arrival", push("HELP"));
  expect(screen.getByText("Something happened. INTERNET")).toBeOnTheScreen();
  expect(screen.queryByText(/HELP/)).toBeNull();
  await app.press("Dismiss");
  expect(screen.getByText("Something happened. HELP")).toBeOnTheScreen();
});

describe("registration", () => {
  test("does not ask during set-up, but on reaching Home", async () => {
    const app = await start({ permission: "undetermined", replies: { "/v2/adapter/list": [] } });
    app.replies["/v2/adapter/list"] = [aRouter()];
    await app.wait(6000);
    expect(app.callsTo("/v1/client/notify/cfg")).toHaveLength(1);
    expect([app.href(), mockPhone.prompts]).toEqual(["/onboarding/get-connected", 0]);
    await act(async () => go("/home"));
    await app.wait(100);
    expect([mockPhone.prompts, app.tokens()]).toEqual([1, ["fcm-1"]]);
  });

  test("asks once, follows a new token, and discards it on signing out", async () => {
    const app = await start({ permission: "undetermined" });
    expect(mockPhone).toMatchObject({ prompts: 1, ...(Platform.OS === "android" && { channel: "alerts" }) });
    expect(app.callsTo("/v1/client/notify")[0].body).toEqual({ token: "fcm-1", service: "FIREBASE" });

    mockPhone.token = "fcm-2";
    await app.emit("token");
    expect(app.tokens().at(-1)).toBe("fcm-2");

    await app.press("Menu");
    await app.press("Log out");
    expect(app.callsTo("/v1/auth/logout")).toHaveLength(1);
    expect(mockPhone.token).toBeUndefined();
  });

  test("that failed is made again when the app returns", async () => {
    const app = await start({ replies: { "/v1/client/notify": noConnection } });
    await app.wait(5000);
    const attempts = app.tokens().length;
    app.replies["/v1/client/notify"] = {};
    await app.setAppState("background");
    await app.setAppState("active");
    expect(app.tokens()).toHaveLength(attempts + 1);
  });

  test.each([
    ["an impersonator", { session: { ...signIn, impersonated: true } }],
    ["a visitor", { session: null }],
    [
      "a server with no push",
      { replies: { "/v1/client/notify/cfg": { available: false, phones: 0, topics } } },
    ],
  ])("is neither asked for nor made for %s", async (_, situation) => {
    const app = await start({ permission: "undetermined", ...situation });
    expect([mockPhone.prompts, app.tokens()]).toEqual([0, []]);
  });

  test("takes no for an answer, and the settings screen offers the way back", async () => {
    const openSettings = jest.spyOn(Linking, "openSettings").mockResolvedValue();
    const app = await start({ permission: "undetermined", answer: "denied", asksTwice: true });
    await app.setAppState("background");
    await app.setAppState("active");
    expect([mockPhone.prompts, app.tokens()]).toEqual([1, []]);

    await act(async () => go("/account/notifications"));
    await app.wait(100);
    mockPhone.permission = "granted";
    await app.setAppState("background");
    await app.setAppState("active");
    expect(app.tokens()).toEqual(["fcm-1"]);

    Object.assign(mockPhone, { permission: "denied", asksTwice: true });
    await app.setAppState("background");
    await app.setAppState("active");
    mockPhone.asksTwice = false;
    await app.press("Allow");
    expect(mockPhone.prompts).toBe(2);
    await app.press("Open settings");
    expect(openSettings).toHaveBeenCalled();
  });
});
