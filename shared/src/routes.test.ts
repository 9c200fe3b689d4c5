import { pathTo } from "./routes";

test("values fill the path, escaped, and the rest become the query", () => {
  expect(pathTo("device", { deviceId: "a/b", tab: "usage" })).toBe("/device/a%2Fb?tab=usage");
  expect(pathTo("welcomeConfirmation", { email: "a+b@example.com" })).toBe(
    "/welcome-confirmation?email=a%2Bb%40example.com",
  );
  expect(pathTo("profileEdit", { profileId: "p1" })).toBe("/profile/p1/edit");
});
