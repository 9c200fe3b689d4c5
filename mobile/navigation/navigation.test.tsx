import { act, fireEvent, screen } from "@testing-library/react-native";
import { aRouter, signIn } from "../testing/household";
import { launch, refusal, type } from "../testing/phone";
import { go, openLink } from "./go";

const closeQuestion = "Are you sure you would like to close the app?";
const press = (name) => fireEvent.press(screen.getByRole("button", { name }));

describe("the hardware back button", () => {
  test("closes a dialog, then goes back, then asks before closing the app", async () => {
    const app = await launch();
    await act(async () => go("/settings"));
    press("Menu");
    await screen.findByText("Log out");

    await app.pressBack();
    expect(screen.queryByText("Log out")).toBeNull();
    expect(app.href()).toBe("/settings");

    await app.pressBack();
    expect(app.href()).toBe("/home");

    await app.pressBack();
    press("Cancel");
    await app.wait();
    expect(screen.queryByText(closeQuestion)).toBeNull();
    expect(app.exitApp).not.toHaveBeenCalled();

    await app.pressBack();
    expect(screen.getByText(closeQuestion)).toBeOnTheScreen();
    press("Yes");
    await app.wait();
    expect(app.exitApp).toHaveBeenCalledTimes(1);
  });

  test("asks before unsaved changes are lost", async () => {
    const log = jest.spyOn(console, "info").mockImplementation();
    const app = await launch();
    await act(async () => go("/settings/rename"));
    await type("Router name", "Attic");

    await app.pressBack();
    expect(screen.getByText("Leave without saving?")).toBeOnTheScreen();
    await app.pressBack();
    expect(screen.getByLabelText("Router name")).toHaveDisplayValue("Attic");

    await app.pressBack();
    press("Leave");
    await app.wait(100);
    expect(app.href()).toBe("/home");
    expect(log).toHaveBeenCalledWith("back_no_save");
  });
});

describe("links", () => {
  test("the mail's link signs in from a cold start", async () => {
    const app = await launch({
      session: null,
      url: "porchlight://passwordReset?verify=a%2Bb",
      replies: { "/v1/auth/confirmcustomer": signIn },
    });
    await screen.findByText("All is well at home");
    expect(app.callsTo("/v1/auth/confirmcustomer")).toMatchObject([{ body: { verify: "a+b" } }]);
    expect(app.href()).toBe("/home?fresh=good");
  });

  test("a spent or empty link says so on the welcome screen", async () => {
    const app = await launch({ session: null, replies: { "/v1/auth/confirmcustomer": refusal(422, {}) } });
    await app.openUrl("porchlight://passwordReset?verify=spent");
    await screen.findByText("Error verifying token");
    expect(app.href()).toBe("/welcome?error=Error+verifying+token");
    await app.openUrl("https://home.test/passwordReset");
    await screen.findByText("No verify token provided");
  });

  test("any other URL opens Home and reads the routers afresh", async () => {
    const app = await launch({ url: "porchlight://" });
    expect(app.href()).toBe("/home?fresh=none");
    app.replies["/v2/adapter/list"] = [aRouter({ name: "Renamed elsewhere" })];
    await app.openUrl("porchlight://checkout/done");
    expect(app.href()).toBe("/home?fresh=checkout%2Fdone");
    expect(screen.getAllByText("Renamed elsewhere")).not.toHaveLength(0);
  });

  test("a link that came while the app was closed selects its router, opens once, and Back leads Home", async () => {
    const app = await launch({
      replies: { "/v2/adapter/list": [aRouter(), aRouter({ id: "router-2", name: "Cabin" })] },
      beforeRender: () => openLink({ href: "/settings/rename", routerId: "router-2" }),
    });
    expect(await screen.findByLabelText("Router name")).toHaveDisplayValue("Cabin");
    await app.pressBack();
    expect(app.href()).toBe("/home");
  });
});

test.each([
  [true, "Your plan does not include device controls.", "Upgrade plan"],
  [false, "You need a subscription for device controls.", "Subscribe"],
])("a locked section says why (subscribed: %s)", async (subscribed, reason, wayOut) => {
  await launch({ replies: { "/v2/adapter/list": [aRouter({ subscribed, permissions: { VPN: true } })] } });
  await screen.findByText("Tablet");
  expect(screen.queryByRole("button", { name: "Pause Tablet" })).toBeNull();
  expect(screen.getByRole("link", { name: "Security" })).toBeOnTheScreen();

  fireEvent.press(screen.getByRole("link", { name: "Devices, locked" }));
  await screen.findByText(reason);
  expect(screen.getByRole("link", { name: wayOut })).toBeOnTheScreen();
});
