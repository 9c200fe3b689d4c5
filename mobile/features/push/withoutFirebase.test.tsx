import { act, screen } from "@testing-library/react-native";
import { go } from "../../navigation/go";
import { launch } from "../../testing/phone";

jest.mock("@react-native-firebase/messaging", () => {
  throw new Error("Firebase is not linked into this build.");
});

test("a build with no Firebase files runs, and says that it gets no pushes", async () => {
  const app = await launch({
    replies: { "/v1/client/notify/cfg": { available: true, phones: 0, topics: [] } },
  });
  await act(async () => go("/account/notifications"));
  await screen.findByText("This build of the app cannot receive notifications.");
  expect(app.callsTo("/v1/client/notify")).toEqual([]);
});
