import { type Palette, radius, space, touchTarget } from "@porchlight/shared";
import type { ReactElement } from "react";
import { ActivityIndicator, type StyleProp, StyleSheet, type ViewStyle } from "react-native";
import { Text } from "./Text";
import { type Action, Touchable } from "./Touchable";
import { type Icon, useColors } from "./theme";

const variants = {
  primary: { fill: "primary", ink: "onPrimary" },
  secondary: { fill: "primarySoft", ink: "primary" },
  quiet: { ink: "primary" },
  neutral: { fill: "surfaceMuted", ink: "ink" },
  plain: { ink: "inkMuted" },
  amber: { fill: "amberSoft", ink: "amber" },
  danger: { fill: "danger", ink: "onDanger" },
  dangerQuiet: { ink: "danger" },
} satisfies Record<string, Look>;

interface Look {
  fill?: keyof Palette;
  ink: keyof Palette;
}

export type ButtonVariant = keyof typeof variants;

interface ButtonProps extends Action {
  label: string;
  variant?: ButtonVariant;
  icon?: Icon;
  /** Fills the icon in, as suits pause and play. */
  solid?: boolean;
  /** Shows a spinner and ignores presses. */
  busy?: boolean;
  small?: boolean;
  /** For screen readers, when the label alone does not say what it acts on. */
  "aria-label"?: string;
  style?: StyleProp<ViewStyle>;
}

/** Fills its column; put it in an Inline to have it hug its label. */
export function Button({ label, small, style, ...rest }: ButtonProps): ReactElement {
  return <Face {...rest} text={label} small={small} style={[small ? styles.small : styles.large, style]} />;
}

/** A round button with no text: `label` is for screen readers. */
export function IconButton({
  label,
  variant = "plain",
  style,
  ...rest
}: ButtonProps & { icon: Icon }): ReactElement {
  return <Face {...rest} aria-label={label} variant={variant} style={[styles.round, style]} />;
}

function Face(props: Omit<ButtonProps, "label"> & { text?: string }): ReactElement {
  const { text, variant = "primary", icon: Glyph, solid, busy, small, disabled, style, ...rest } = props;
  const colors = useColors();
  const look: Look = variants[variant];
  const greyed = disabled && !busy;
  const ink = greyed ? "borderStrong" : look.ink;
  const fill = look.fill && colors[greyed ? "surfaceMuted" : look.fill];
  // The neutral fill is close to the ground's, so it gets an edge.
  const outline = variant === "neutral" && { borderWidth: 1, borderColor: colors.border };
  const activeFill = variant === "primary" ? colors.primaryPressed : (fill ?? colors.surfaceMuted);
  return (
    <Touchable
      {...rest}
      disabled={busy || disabled}
      aria-busy={busy}
      style={[styles.base, { backgroundColor: fill }, outline, style]}
      activeStyle={{
        backgroundColor: activeFill,
        filter: activeFill === fill ? "brightness(0.96)" : undefined,
      }}
    >
      {busy ? (
        <ActivityIndicator aria-hidden color={colors[ink]} />
      ) : (
        Glyph && (
          <Glyph
            size={text || solid ? 18 : 20}
            color={colors[ink]}
            fill={solid ? colors[ink] : "none"}
            strokeWidth={solid ? 1 : 2.2}
          />
        )
      )}
      {text && (
        <Text variant={small ? "label" : "strong"} color={ink} center style={styles.text}>
          {text}
        </Text>
      )}
    </Touchable>
  );
}

const styles = StyleSheet.create({
  base: {
    flexDirection: "row",
    alignItems: "center",
    justifyContent: "center",
    gap: space.sm,
    borderRadius: radius.pill,
    maxWidth: "100%",
  },
  large: { minHeight: 48, paddingHorizontal: space.xl, paddingVertical: space.sm },
  small: { minHeight: touchTarget, paddingHorizontal: space.lg, paddingVertical: space.xs },
  round: { width: touchTarget, height: touchTarget },
  text: { flexShrink: 1 },
});
