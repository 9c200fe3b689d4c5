/** Gives the value, or the parser's reason for refusing the text. */
export function parseJson(text: string): { value?: unknown; reason?: string } {
  try {
    return { value: JSON.parse(text.trim()) };
  } catch (error) {
    return { reason: (error as SyntaxError).message };
  }
}
