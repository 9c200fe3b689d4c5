import { breakpoints, type Palette, palettes } from "@porchlight/shared";
import type { ComponentType } from "react";
import { StyleSheet, useColorScheme, useWindowDimensions } from "react-native";

/** A lucide icon, imported alone: `import Wifi from "lucide-react-native/icons/wifi"`. */
export type Icon = ComponentType<{ size?: number; color?: string; strokeWidth?: number; fill?: string }>;

/** Amber is for paused and bedtime; danger only for faults. */
export type Tone = "neutral" | "primary" | "amber" | "danger" | "success";

export function useColors(): Palette {
  return useColorScheme() === "dark" ? palettes.dark : palettes.light;
}

/** A tone's text colour, and the soft fill that it can be read on. */
export function useTone(tone: Tone): { ink: string; fill: string } {
  const colors = useColors();
  return tone === "neutral"
    ? { ink: colors.inkMuted, fill: colors.surfaceMuted }
    : { ink: colors[tone], fill: colors[`${tone}Soft`] };
}

/** Builds a style sheet once for each theme, and gives the hook that picks between them. */
export function makeStyles<Styles extends StyleSheet.NamedStyles<Styles>>(
  define: (colors: Palette) => Styles,
): () => Styles {
  const light = StyleSheet.create(define(palettes.light));
  const dark = StyleSheet.create(define(palettes.dark));
  // biome-ignore lint/correctness/noComponentHookFactories: called once per module, and the hook has no state.
  return function useStyles() {
    return useColors() === palettes.dark ? dark : light;
  };
}

/** `compact` is a phone; `wide` has room for two columns. */
export function useLayout(): { compact: boolean; wide: boolean } {
  const { width } = useWindowDimensions();
  return { compact: width < breakpoints.medium, wide: width >= breakpoints.wide };
}

export const floatingShadow = "0 12px 32px rgba(8, 24, 22, 0.22)";
