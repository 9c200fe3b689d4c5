/** Something with `count` positions, of which one or none is chosen. */
export interface Slider {
  label: string;
  count: number;
  index: number | undefined;
  /** What a screen reader says of the present position. */
  text: string;
  onChange(index: number | undefined): void;
}

/** Moves by some positions. From none, forwards leads to the first and backwards to the last. */
export function slide({ count, index, onChange }: Slider, by: number): void {
  onChange(Math.min(count - 1, Math.max(0, (index ?? (by > 0 ? -1 : count)) + by)));
}
