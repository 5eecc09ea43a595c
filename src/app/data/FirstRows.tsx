import type { ReactElement } from "react";
import { Scroller } from "../../screens/parts.tsx";
import type { ColumnPreview } from "../../study/problem/preview.ts";

/** The top of the table as it was understood: plain numbers, ISO dates and merged labels. */
export function FirstRows({ columns }: { columns: ColumnPreview[] }): ReactElement {
  const rows = [...(columns[0]?.cells.keys() ?? [])];
  const alignment = ({ type }: ColumnPreview): string | undefined =>
    type === "number" ? "is-number" : undefined;
  return (
    <Scroller label="First rows">
      <table className="table text-table data-table first-rows">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" className={alignment(column)}>
                {column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row}>
              {columns.map((column) => (
                <td key={column.name} className={alignment(column)}>
                  {column.cells[row] || <i>missing</i>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
