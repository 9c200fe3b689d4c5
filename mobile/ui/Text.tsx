import { type Palette, typeScale } from "@porchlight/shared";
import type { ReactElement } from "react";
import { Text as NativeText, type TextProps as NativeTextProps, StyleSheet } from "react-native";
import { fontFamily } from "../platform/appearance";
import { useColors } from "./theme";

export interface TextProps extends NativeTextProps {
  variant?: keyof typeof typeScale;
  /** Captions are muted unless told otherwise. */
  color?: keyof Palette;
  center?: boolean;
  /** Makes it a heading for screen readers. A Page's title is level 1. */
  level?: 1 | 2 | 3;
}

export function Text({ variant = "body", color, center, level, style, ...rest }: TextProps): ReactElement {
  const ink = useColors()[color ?? (variant === "caption" ? "inkMuted" : "ink")];
  return (
    <NativeText
      {...(level && { role: "heading", "aria-level": level })}
      {...rest}
      style={[styles.base, styles[variant], center && styles.center, { color: ink }, style]}
    />
  );
}

const styles = StyleSheet.create({
  ...typeScale,
  base: { fontFamily, maxWidth: "100%" },
  center: { textAlign: "center" },
});
