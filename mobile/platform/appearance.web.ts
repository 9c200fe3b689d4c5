import latinExtended from "@fontsource-variable/figtree/files/figtree-latin-ext-wght-normal.woff2";
import latin from "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2";
import { palettes, webFontFamily } from "@porchlight/shared";

export const fontFamily: string | undefined = webFontFamily;

export function setWindowTitle(title: string): void {
  document.title = title;
}

const face = (url: string, range: string): string =>
  `@font-face { font-family: "Figtree Variable"; font-weight: 300 900; font-display: swap;
    src: url("${url}"); unicode-range: ${range} }`;

// What React Native's styles cannot say.
document.head.appendChild(document.createElement("style")).textContent = `
  ${face(latinExtended, "U+100-2FF, U+1E00-1EFF")}
  ${face(latin, "U+0-FF, U+2000-206F, U+20AC, U+2122, U+2191, U+2193, U+2212")}
  :root { color-scheme: light dark; background: ${palettes.light.ground}; --focus: ${palettes.light.primary} }
  @media (prefers-color-scheme: dark) {
    :root { background: ${palettes.dark.ground}; --focus: ${palettes.dark.primary} }
  }
  body { -webkit-font-smoothing: antialiased; text-rendering: geometricPrecision }
  #root [dir], [role="dialog"] [dir] { text-wrap-style: pretty }
  svg { flex-shrink: 0 }
  :focus-visible { outline: 2px solid var(--focus); outline-offset: -2px }
  button:focus-visible { box-shadow: inset 0 0 0 4px Canvas }
  input:focus-visible, textarea:focus-visible { outline: none }
`;
