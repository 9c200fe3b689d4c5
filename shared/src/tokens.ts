/** Design tokens for both front ends. tokens.test.ts holds every text pair to WCAG AA. */

export interface Palette {
  /** The page behind the cards. */
  ground: string;
  surface: string;
  /** Wells, tracks and hovered rows. */
  surfaceMuted: string;
  border: string;
  /** The outline of a control, which must stand out at 3:1. */
  borderStrong: string;
  ink: string;
  inkMuted: string;
  /** Actions and links. */
  primary: string;
  primaryPressed: string;
  primarySoft: string;
  onPrimary: string;
  /** Paused and bedtime. */
  amber: string;
  amberSoft: string;
  /** The porch light itself: for artwork, never for text on a light ground. */
  glow: string;
  /** Faults only. */
  danger: string;
  dangerSoft: string;
  onDanger: string;
  success: string;
  successSoft: string;
  /** The deep teal of the brand, dark in both themes. */
  night: string;
  onNight: string;
  onNightMuted: string;
  scrim: string;
}

const light: Palette = {
  ground: "#F7F4EE",
  surface: "#FFFFFF",
  surfaceMuted: "#F1EDE5",
  border: "#E6E0D5",
  borderStrong: "#838C89",
  ink: "#182625",
  inkMuted: "#566361",
  primary: "#0B6660",
  primaryPressed: "#08504B",
  primarySoft: "#E0F0EC",
  onPrimary: "#FFFFFF",
  amber: "#855000",
  amberSoft: "#FDEFD2",
  glow: "#FFC15E",
  danger: "#B3261E",
  dangerSoft: "#FCE9E6",
  onDanger: "#FFFFFF",
  success: "#1B6E42",
  successSoft: "#E2F3E7",
  night: "#0C3B39",
  onNight: "#FFFFFF",
  onNightMuted: "#BBDAD5",
  scrim: "rgba(12, 24, 23, 0.5)",
};

const dark: Palette = {
  ground: "#0F1716",
  surface: "#182322",
  surfaceMuted: "#22302E",
  border: "#2A3937",
  borderStrong: "#748582",
  ink: "#EEF2EE",
  inkMuted: "#A5B4B0",
  primary: "#66D1C3",
  primaryPressed: "#8ADFD4",
  primarySoft: "#173A37",
  onPrimary: "#062B28",
  amber: "#FFC15E",
  amberSoft: "#3A2D14",
  glow: "#FFC15E",
  danger: "#FF9C92",
  dangerSoft: "#42201D",
  onDanger: "#3B0906",
  success: "#7BD69F",
  successSoft: "#183524",
  night: "#11403D",
  onNight: "#FFFFFF",
  onNightMuted: "#BBDAD5",
  scrim: "rgba(0, 0, 0, 0.65)",
};

export const palettes = { light, dark } as const;

/** The teal from lightest to darkest, for libraries that want ten shades. Shade 7 is light.primary. */
export const tealShades = [
  "#EEF8F6",
  "#E0F0EC",
  "#B4E4DC",
  "#8ADFD4",
  "#66D1C3",
  "#35A89B",
  "#17847A",
  "#0B6660",
  "#08504B",
  "#0C3B39",
] as const;

/** An 8-point grid, with half steps for the insides of controls. */
export const space = { xs: 4, sm: 8, md: 12, lg: 16, xl: 24, xxl: 32, xxxl: 48 } as const;

export const radius = { sm: 8, md: 12, lg: 20, xl: 28, pill: 999 } as const;

export const typeScale = {
  display: { fontSize: 32, lineHeight: 38, fontWeight: "700", letterSpacing: -0.6 },
  title: { fontSize: 26, lineHeight: 32, fontWeight: "700", letterSpacing: -0.4 },
  heading: { fontSize: 18, lineHeight: 24, fontWeight: "700", letterSpacing: -0.1 },
  body: { fontSize: 16, lineHeight: 24, fontWeight: "400" },
  strong: { fontSize: 16, lineHeight: 22, fontWeight: "600" },
  label: { fontSize: 14, lineHeight: 20, fontWeight: "600" },
  caption: { fontSize: 14, lineHeight: 20, fontWeight: "400" },
  micro: { fontSize: 12, lineHeight: 16, fontWeight: "600" },
} as const;

/** For browsers, which load Figtree. Phones use their own system font. */
export const webFontFamily =
  '"Figtree Variable", system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';

/** The smallest side of anything that can be tapped. */
export const touchTarget = 44;

/** Window widths at which the layout changes. */
export const breakpoints = { medium: 600, wide: 960 } as const;
