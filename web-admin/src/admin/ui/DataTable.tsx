import type { ReactNode } from "react";
import { Empty } from "./layout";

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** "actions" hides the header from sight. */
  kind?: "number" | "actions";
}

interface Props<Row> {
  label: string;
  rows: Row[];
  rowKey(row: Row): string;
  columns: Column<Row>[];
  empty: string;
}

/** A table whose rows become labelled cards in a narrow window. */
export function DataTable<Row>({ label, rows, rowKey, columns, empty }: Props<Row>): ReactNode {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ header, kind }) => (
            <th key={header} data-kind={kind}>
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {columns.map(({ header, kind, cell }) => (
              <td key={header} data-kind={kind} data-label={header}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
