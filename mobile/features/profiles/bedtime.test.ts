import { describeBlock } from "../pause/blocked";
import { describeNights, toClock, toMinutes } from "./bedtime";

test("every bedtime survives the clock face", () => {
  for (let minutes = 0; minutes < 30 * 60; minutes += 5) {
    expect(toMinutes(toClock(minutes))).toBe(minutes % (24 * 60));
  }
  expect(toClock(30)).toEqual({ hour: 12, minute: 30, half: "am" });
  expect(toClock(12 * 60)).toEqual({ hour: 12, minute: 0, half: "pm" });
});

test.each([
  ["0111110", "Mon–Fri nights"],
  ["1000001", "Sun, Sat nights"],
  ["0110100", "Mon, Tue, Thu nights"],
  ["0100000", "Mon night"],
  ["1111111", "Every night"],
  ["0000000", "No nights"],
])("the nights %s read %s", (nights, words) => {
  expect(describeNights([...nights].map((digit) => digit === "1"))).toBe(words);
});

test.each([
  [{ by: "device" }, "Paused"],
  [{ by: "device", minutes_left: 1 }, "Paused · 1 min left"],
  [{ by: "profile", minutes_left: 120 }, "Paused with Kids · 2 h left"],
  [{ by: "profile", minutes_left: 61 }, "Paused with Kids · 1 h 1 min left"],
])("%j reads %s", (blocked, words) => {
  expect(describeBlock(blocked, "Kids")).toBe(words);
});
