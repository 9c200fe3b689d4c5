import { sessionKey } from "@porchlight/shared";
import { fireEvent, screen } from "@testing-library/react-native";
import { signIn } from "../../testing/household";
import { launch, noConnection, refusal, secureStore, type } from "../../testing/phone";
import { serverOrigin } from "./serverOrigin";

const button = (name) => screen.getByRole("button", { name });

test("an emailed code signs in, and the token goes to the secure store", async () => {
  const app = await launch({
    session: null,
    replies: {
      "/v1/auth/newcustomer": {},
      "/v1/auth/confirmcustomer": ({ body }) =>
        body.verify === "12345678" ? signIn : refusal(422, { unique_id: 1010 })(),
    },
  });
  expect(app.href()).toBe("/welcome");
  await type("Email", "owner@");
  expect(button("Continue")).toBeDisabled();
  await type("Email", " Owner@Example.com ");
  fireEvent.press(button("Continue"));

  await screen.findByText(/We sent an 8-digit code to owner@example.com/);
  expect(app.href()).toBe("/welcome-confirmation?email=owner%40example.com");
  expect(button("Confirm")).toBeDisabled();
  fireEvent.press(button("Send again"));
  await screen.findByText("A new code is on its way");
  const request = { body: { email: signIn.email }, authorization: "Bearer app-key" };
  expect(app.callsTo("/v1/auth/newcustomer")).toMatchObject([request, request]);

  await type("Confirmation code", "00000000");
  fireEvent.press(button("Confirm"));
  await screen.findByText("The code is either invalid or expired");
  expect(secureStore.has(sessionKey)).toBe(false);

  await type("Confirmation code", "1234-5678 ");
  fireEvent.press(button("Confirm"));
  await screen.findByText("All is well at home");
  expect(app.href()).toBe("/home?fresh=good");
  expect(JSON.parse(secureStore.get(sessionKey)).token).toBe(signIn.token);
});

test("an owner's own server is kept only once it has answered", async () => {
  const app = await launch({ session: null, server: null, replies: { "/v1/auth/newcustomer": {} } });
  const config = app.replies["/v1/client/config"];
  app.replies["/v1/client/config"] = ({ origin }) =>
    origin === "https://mine.test" ? config : noConnection();
  await type("Email", signIn.email);

  await type("Server address", "typo.test");
  fireEvent.press(button("Continue"));
  await screen.findByText("No Porchlight server answered at https://typo.test");
  expect(secureStore.has("porchlight.server")).toBe(false);

  await type("Server address", " Mine.test/login ");
  fireEvent.press(button("Continue"));
  await screen.findByText("Check your email");
  expect(secureStore.get("porchlight.server")).toBe("https://mine.test");
  expect(app.callsTo("/v1/auth/newcustomer")).toMatchObject([{ origin: "https://mine.test" }]);
});

test.each([
  ["HTTP://192.168.1.10:8080/", "http://192.168.1.10:8080"],
  ["home.test:8443", "https://home.test:8443"],
  ["http://[fd00::1]:8080/home?x=1", "http://[fd00::1]:8080"],
  ["", undefined],
  ["my server", undefined],
  ["ftp://home.test", undefined],
  ["owner@example.com", undefined],
])("the server address %j means %s", (typed, origin) => {
  expect(serverOrigin(typed)).toBe(origin);
});
