import { type CSSVariablesResolver, createTheme } from "@mantine/core";
import {
  type Palette,
  palettes,
  radius,
  space,
  tealShades,
  typeScale,
  webFontFamily,
} from "@porchlight/shared";

const rem = (pixels: number): string => `${pixels / 16}rem`;

function heading({ fontSize, lineHeight }: { fontSize: number; lineHeight: number }): {
  fontSize: string;
  lineHeight: string;
} {
  return { fontSize: rem(fontSize), lineHeight: String(lineHeight / fontSize) };
}

/** `color` on any Mantine control names one of these tones, each a pair of tokens. */
export type Tone = "primary" | "amber" | "danger" | "success" | "neutral";

// Mantine asks for these two by name.
const tonesOfMantineColors: Record<string, Tone> = { teal: "primary", gray: "neutral" };

export const theme = createTheme({
  fontFamily: webFontFamily,
  colors: { teal: tealShades },
  primaryColor: "teal",
  primaryShade: { light: 7, dark: 4 },
  defaultRadius: "md",
  respectReducedMotion: true,
  cursorType: "pointer",
  radius: { sm: rem(radius.sm), md: rem(radius.md), lg: rem(radius.lg), xl: rem(radius.xl) },
  spacing: { xs: rem(space.sm), sm: rem(space.md), md: rem(space.lg), lg: rem(space.xl), xl: rem(space.xxl) },
  headings: {
    sizes: { h1: heading(typeScale.title), h2: heading(typeScale.heading), h3: heading(typeScale.strong) },
  },
  variantColorResolver({ color, variant }) {
    const tone = tonesOfMantineColors[color ?? "teal"] ?? color;
    const strong = `var(--pl-${tone})`;
    const soft = `var(--pl-${tone}Soft)`;
    const border = "1px solid transparent";
    switch (variant) {
      case "filled":
        return {
          background: strong,
          hover: `color-mix(in srgb, ${strong}, var(--pl-ink) 15%)`,
          color: "var(--pl-onPrimary)",
          border,
        };
      case "light":
        return {
          background: soft,
          hover: `color-mix(in srgb, ${soft}, ${strong} 8%)`,
          color: strong,
          border,
        };
      case "default":
        return {
          background: "var(--pl-surface)",
          hover: "var(--pl-surfaceMuted)",
          color: "var(--pl-ink)",
          border: "1px solid var(--pl-borderStrong)",
        };
      default:
        return { background: "transparent", hover: soft, color: strong, border };
    }
  },
  components: {
    Button: { defaultProps: { size: "md" } },
    Input: { defaultProps: { size: "md" } },
    InputWrapper: {
      defaultProps: { size: "md", inputWrapperOrder: ["label", "input", "description", "error"] },
    },
    TextInput: { defaultProps: { size: "md" } },
    PasswordInput: { defaultProps: { size: "md" } },
    Textarea: { defaultProps: { size: "md" } },
    NativeSelect: { defaultProps: { size: "md" } },
  },
});

function variables(palette: Palette): Record<string, string> {
  return {
    ...Object.fromEntries(Object.entries(palette).map(([name, value]) => [`--pl-${name}`, value])),
    "--pl-neutral": palette.inkMuted,
    "--pl-neutralSoft": palette.surfaceMuted,
    "--mantine-color-body": palette.surface,
    "--mantine-color-text": palette.ink,
    "--mantine-color-bright": palette.ink,
    "--mantine-color-dimmed": palette.inkMuted,
    "--mantine-color-placeholder": palette.inkMuted,
    "--mantine-color-anchor": palette.primary,
    "--mantine-color-error": palette.danger,
    "--mantine-color-default-border": palette.border,
    "--mantine-color-disabled": palette.border,
    "--mantine-color-disabled-color": palette.inkMuted,
  };
}

export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: variables(palettes.light),
  dark: variables(palettes.dark),
});
