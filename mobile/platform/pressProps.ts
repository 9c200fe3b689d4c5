import type { PressableProps, Role } from "react-native";

export interface Press {
  role: Role;
  href: string | undefined;
  disabled: boolean;
  reason: string | undefined;
  press(): void;
  /** Says why the control is disabled. */
  explain(): void;
}

/** A control with a reason only looks disabled, so that a tap can still be answered. */
export function pressProps({ disabled, reason, press, explain }: Press): PressableProps {
  if (!disabled) return { onPress: () => press() };
  return reason ? { "aria-disabled": true, accessibilityHint: reason, onPress: explain } : { disabled };
}
