import type { ReactElement, ReactNode } from "react";
import { Inline, Stack, useLayout } from "../../ui";

/** A card's buttons: in a row, or on a phone one under another, where a row would wrap raggedly. */
export function Actions({ children }: { children: ReactNode }): ReactElement {
  return useLayout().compact ? <Stack gap="sm">{children}</Stack> : <Inline wrap>{children}</Inline>;
}
