import {
  formatBytes,
  formatClockMinutes,
  formatMoney,
  formatNumber,
  formatRelative,
  formatTime,
} from "./formats";
import { relativePhrase as phonePhrase } from "./relativePhrase.native";
import { relativePhrase as browserPhrase } from "./relativePhrase.ts";

test.each([
  [0, 0, "B"],
  [1536, 1.5, "KB"],
  [1024 ** 2 - 1, 1, "MB"],
  [250.4 * 1024 ** 3, 250, "GB"],
])("%d bytes are %d %s", (bytes, value, unit) => {
  expect(formatBytes(bytes)).toBe(`${formatNumber(value, 1)} ${unit}`);
});

test("money counts in the currency's smallest unit", () => {
  expect(formatMoney(995)).toMatch(/9[.,]95/);
  expect(formatMoney(995, "jpy")).toMatch(/995/);
});

test("a time is shown in the router's zone", () => {
  expect(formatTime(Date.UTC(2027, 0, 5, 15, 30) / 1000, "Asia/Kolkata")).toBe(formatClockMinutes(21 * 60));
});

test.each([
  [-59, "now"],
  [-7300, "2 hours ago"],
  [-86_400, "1 day ago"],
  [300, "in 5 minutes"],
])("%d seconds away is %s", (distance, phrase) => {
  expect(formatRelative(1e9 + distance, 1e9)).toBe(phrase);
});

test("phones word relative times as Intl does", () => {
  expect(phonePhrase(0, "second")).toBe(browserPhrase(0, "second"));
  for (const unit of ["minute", "hour", "day", "month", "year"]) {
    for (const count of [-59, -2, -1, 1, 2, 59])
      expect(phonePhrase(count, unit)).toBe(browserPhrase(count, unit));
  }
});
