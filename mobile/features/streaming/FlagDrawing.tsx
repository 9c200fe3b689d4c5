import * as drawings from "country-flag-icons/string/3x2";
import type { ReactElement } from "react";
import { SvgXml } from "react-native-svg";

const byCountry: Record<string, unknown> = drawings;

/** Every flag is in this module, so only Flag imports it, and only on demand. */
export default function FlagDrawing({ country }: { country: string }): ReactElement | null {
  const drawing = byCountry[country];
  return typeof drawing === "string" ? <SvgXml xml={drawing} width="100%" height="100%" /> : null;
}
