import { formatDateTime, formatRelative } from "@porchlight/shared";
import type { ReactNode } from "react";

/** "2 hours ago", with the exact time on hover. */
export function Moment({ at }: { at: number }): ReactNode {
  return (
    <time dateTime={new Date(at * 1000).toISOString()} title={formatDateTime(at)}>
      {formatRelative(at)}
    </time>
  );
}
