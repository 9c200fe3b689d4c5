import { palettes } from "./tokens";

function luminance(hex) {
  const [red, green, blue] = hex.match(/\w\w/g).map((pair) => {
    const value = Number.parseInt(pair, 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one, other) {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

const tones = ["primary", "amber", "danger", "success"];
const grounds = ["ground", "surface", "surfaceMuted"];

const pairs = [
  ...["ink", "inkMuted", ...tones].flatMap((text) => grounds.map((ground) => [text, ground, 4.5])),
  ...tones.map((tone) => [tone, `${tone}Soft`, 4.5]),
  ...["onNight", "onNightMuted", "glow"].map((text) => [text, "night", 4.5]),
  ["onPrimary", "primary", 4.5],
  ["onDanger", "danger", 4.5],
  ["borderStrong", "surface", 3],
  ["borderStrong", "ground", 3],
];

test.each(Object.entries(palettes))("the %s theme meets WCAG AA", (_, palette) => {
  expect(pairs.filter(([front, back, least]) => contrast(palette[front], palette[back]) < least)).toEqual([]);
});
