import { formatNumber } from "@porchlight/shared";
import { t } from "./strings";

const mostGigabytes = 1_000_000;

/** Takes "1200", " 1,200 ", "1 200" and "1200 GB" alike. NaN for anything that is not a number. */
export function readGigabytes(typed: string): number {
  const digits = typed
    .normalize("NFKC")
    .replace(/gb\s*$/i, "")
    .trim()
    .replace(/[,\s](?=\d{3}\b)/g, "")
    .replace(",", ".");
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : Number.NaN;
}

export function validateGigabytes(typed: string): string | undefined {
  const gigabytes = readGigabytes(typed);
  if (typed.trim() === "") return t("capRequired");
  if (Number.isNaN(gigabytes)) return t("capNotNumber");
  if (gigabytes <= 0) return t("capNotPositive");
  // "1.000" is a thousand in some countries and one in others.
  if (!Number.isInteger(gigabytes) || typed.includes(".")) return t("capNotWhole");
  return gigabytes > mostGigabytes ? t("capTooLarge", { most: formatNumber(mostGigabytes) }) : undefined;
}
