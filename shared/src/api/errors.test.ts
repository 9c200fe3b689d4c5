import { ApiError, describeError, fieldError, SessionExpiredError } from "./errors";
import { errorIds } from "./errors.gen";

const invalid = (...loc) => new ApiError(422, { unique_id: 1, detail: [{ loc, msg: "Too short" }] });

test.each([
  [
    new ApiError(401, { unique_id: errorIds.invalidLogin }),
    "Failed",
    `Error ${errorIds.invalidLogin}: You have entered invalid username or password.`,
  ],
  [
    new ApiError(409, { unique_id: 99_999, detail: "Busy" }),
    "Error saving",
    "Error 99999: Error saving: Busy",
  ],
  [new ApiError(409, { unique_id: 99_999, detail: "Busy" }), undefined, "Error 99999: Busy"],
  [new ApiError(500, { error: "Broken" }), undefined, "Error 500: Broken"],
  [new ApiError(404, { message: "Gone" }), undefined, "Error 404: Gone"],
  [new ApiError(502, "<html>Bad Gateway</html>"), "Error saving", "Error 502: Error saving"],
  [invalid("body", "ssid"), "Failed", "Wi-Fi name Error: Too short"],
  [invalid("body", "unlabelled"), "Failed", "Error: Too short"],
  [new SessionExpiredError(), "Failed", "Your session has expired. Please login again."],
])("%s with the fallback %s", (error, fallback, shown) => {
  expect(describeError(error, fallback)).toBe(shown);
});

test("a field's complaint is found by the field's name", () => {
  expect(fieldError(invalid("body", "creds", "config"), "creds.config")).toBe("Too short");
  expect(fieldError(invalid("body", "ssid"), "key")).toBeUndefined();
});
