export type CsvCell = string | number;

/** Writes RFC 4180. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: CsvCell[][]): string {
  return rows.map((row) => `${row.map(toField).join(",")}\r\n`).join("");
}

function toField(cell: CsvCell): string {
  if (typeof cell === "number") return String(cell);
  const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
