import type { ReactElement, ReactNode } from "react";
import {
  type AccessibilityProps,
  Pressable,
  type PressableStateCallbackType,
  type StyleProp,
  StyleSheet,
  type ViewStyle,
} from "react-native";
import { go } from "../navigation/go";
import { pressProps } from "../platform/pressProps";
import { toast } from "./toast";

/** What every control takes. */
export interface Action {
  onPress?: () => void;
  /** A path in the app. In a browser the control is then a real link. */
  to?: string;
  /** Give the reason, as in `disabled={useOfflineReason()}`: it shows on hover and on a tap. */
  disabled?: boolean | string;
}

export interface TouchableProps extends Action, AccessibilityProps {
  style?: StyleProp<ViewStyle>;
  /** Added while hovered or pressed. */
  activeStyle?: StyleProp<ViewStyle>;
  children?: ReactNode;
  testID?: string;
  "aria-current"?: "page";
}

/** The base of every control: links, the keyboard and "why is this disabled?" are handled once. */
export function Touchable(props: TouchableProps): ReactElement {
  const { to, onPress, disabled, style, activeStyle, role = to ? "link" : "button", ...rest } = props;
  const reason = typeof disabled === "string" ? disabled : undefined;
  const behaviour = pressProps({
    role,
    href: to,
    disabled: Boolean(disabled),
    reason,
    press: onPress ?? (() => to && go(to)),
    explain: () => reason && toast.info(reason, { duration: 4000 }),
  });
  return (
    <Pressable
      role={role}
      {...rest}
      {...behaviour}
      style={({ pressed, hovered }: PressableStateCallbackType & { hovered?: boolean }) => [
        style,
        !disabled && (pressed || hovered) && activeStyle,
        reason !== undefined && styles.explains,
      ]}
    />
  );
}

const styles = StyleSheet.create({ explains: { pointerEvents: "box-only" } });
