/** Hermes has no Intl.RelativeTimeFormat. A test holds these phrases equal to the browser's. */
export function relativePhrase(count: number, unit: Intl.RelativeTimeFormatUnit): string {
  if (count === 0) return "now";
  const span = `${Math.abs(count)} ${unit}${Math.abs(count) === 1 ? "" : "s"}`;
  return count < 0 ? `${span} ago` : `in ${span}`;
}
