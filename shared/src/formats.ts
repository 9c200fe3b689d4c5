// Only the parts of Intl that Hermes gets right on both phones are used here: no unit styles, no formatToParts.
import { relativePhrase } from "./relativePhrase";

const byteUnits = ["B", "KB", "MB", "GB", "TB", "PB"];
const dateFields: Intl.DateTimeFormatOptions = { year: "numeric", month: "short", day: "numeric" };
const timeFields: Intl.DateTimeFormatOptions = { hour: "numeric", minute: "2-digit" };

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return new Intl.NumberFormat(undefined, { maximumFractionDigits }).format(value);
}

/** "1.5 GB", where 1 GB is 1024 MB, as for the data cap. */
export function formatBytes(bytes: number): string {
  let value = bytes;
  let unit = 0;
  while (Math.round(value) >= 1024 && unit < byteUnits.length - 1) {
    value /= 1024;
    unit += 1;
  }
  return `${formatNumber(value, value < 100 ? 1 : 0)} ${byteUnits[unit]}`;
}

/** "$12.00", from the currency's smallest unit, as Stripe counts it. */
export function formatMoney(cents: number, currency = "usd"): string {
  const format = new Intl.NumberFormat(undefined, { style: "currency", currency: currency.toUpperCase() });
  return format.format(cents / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}

function formatInstant(epochSeconds: number, fields: Intl.DateTimeFormatOptions, timeZone?: string): string {
  return new Intl.DateTimeFormat(undefined, { ...fields, timeZone }).format(epochSeconds * 1000);
}

/** "Mar 14, 2027". Pass the router's zone for anything that happens at the router. */
export function formatDate(epochSeconds: number, timeZone?: string): string {
  return formatInstant(epochSeconds, dateFields, timeZone);
}

/** "9:00 PM". */
export function formatTime(epochSeconds: number, timeZone?: string): string {
  return formatInstant(epochSeconds, timeFields, timeZone);
}

export function formatDateTime(epochSeconds: number, timeZone?: string): string {
  return formatInstant(epochSeconds, { ...dateFields, ...timeFields }, timeZone);
}

/** A wall-clock time given as minutes after midnight, such as a bedtime. */
export function formatClockMinutes(minutes: number): string {
  return formatTime(minutes * 60, "UTC");
}

const relativeUnits: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** "2 hours ago" or "in 5 minutes"; "now" within a minute. In English, like the sentence around it. */
export function formatRelative(epochSeconds: number, nowSeconds: number = Date.now() / 1000): string {
  const distance = epochSeconds - nowSeconds;
  const [unit, seconds] = relativeUnits.find(([, length]) => Math.abs(distance) >= length) ?? ["second", 60];
  return relativePhrase(Math.trunc(distance / seconds), unit);
}
