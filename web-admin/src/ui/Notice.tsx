import { CircleAlert, CircleCheck, Info } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./theme";

const icons = { primary: Info, neutral: Info, amber: CircleAlert, danger: CircleAlert, success: CircleCheck };

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  const Icon = icons[tone];
  return (
    <div
      className="notice"
      role={tone === "danger" ? "alert" : "status"}
      style={{ background: `var(--pl-${tone}Soft)` }}
    >
      <Icon size={20} color={`var(--pl-${tone})`} aria-hidden />
      <div>{children}</div>
    </div>
  );
}
