// The migration for the trees of earlier releases, whose columns have no `reading`. Those releases took a workbook's 12.5%
// for 0.125, and a Parquet duration for a count of its unit. Each reader lists such cells in `Table.former`, and such a
// tree is given them in place of today's values, so that it gives the answers that it always gave.
import { matchName } from "./find-column.ts";
import type { ColumnSchema, FormerColumn, Table } from "./table.ts";

function kindOf({ type, clock, units, levels }: Partial<ColumnSchema>): string {
  const areNumbers = levels?.every((level) => Number.isFinite(Number(level))) && type !== "date";
  return [
    areNumbers ? "number" : type === "text" ? "category" : type,
    clock,
    Boolean(units?.includes("%")),
  ].join();
}

/** What a tree's column must be given in place of today's cells, if anything. */
export function formerColumn(
  { former = [], format }: Pick<Table, "former" | "format">,
  schema: ColumnSchema,
): FormerColumn | undefined {
  if (schema.reading) return undefined;
  const column = former.find(({ name }) => matchName([name], schema.name));
  if (!column?.schema) return column;
  // A tree that learned the same column from text, where 12.5% was always 12.5, describes it otherwise.
  const isFromText = format === "parquet" && schema.decimal !== undefined;
  return kindOf(column.schema) === kindOf(schema) && !isFromText ? column : undefined;
}
