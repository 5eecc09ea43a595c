import { leftOutByDefault } from "../../table/infer/left-out.ts";
import { likelyTarget } from "../../table/infer/likely-target.ts";
import { type ColumnSummary, cellText, summariseColumn } from "../../table/summary.ts";
import type { ColumnSchema, Table } from "../../table/table.ts";

const ROWS_SHOWN = 20;
const LONGEST_CELL = 200;

export interface ColumnPreview
  extends ColumnSummary,
    Pick<ColumnSchema, "decimal" | "dateOrder" | "firstYear"> {
  /** An ordered category's labels. */
  order?: string[];
  /** Why the column is left out by default, if it is. */
  leftOut?: string;
  isLikeliestTarget: boolean;
  /** The first rows, as they were understood. */
  cells: string[];
}

export function previewTable(table: Table, fileName?: string): ColumnPreview[] {
  const [likeliest] = likelyTarget(table, fileName).columns;
  const leftOut = leftOutByDefault(table);
  const length = Math.min(table.rows, ROWS_SHOWN);
  return table.columns.map((column) => ({
    ...summariseColumn(column),
    decimal: column.decimal,
    dateOrder: column.dateOrder,
    firstYear: column.firstYear,
    order: column.ordered ? column.levels : undefined,
    leftOut: leftOut.get(column.name),
    isLikeliestTarget: column.name === likeliest,
    cells: Array.from({ length }, (_, row) => cellText(column, row).slice(0, LONGEST_CELL)),
  }));
}
