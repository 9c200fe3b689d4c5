/** Phones use their system font. */
export const fontFamily: string | undefined = undefined;

/** Names the browser tab; a phone has none. */
export function setWindowTitle(_title: string): void {}
