export function relativePhrase(count: number, unit: Intl.RelativeTimeFormatUnit): string {
  return new Intl.RelativeTimeFormat("en", { numeric: count === 0 ? "auto" : "always" }).format(count, unit);
}
