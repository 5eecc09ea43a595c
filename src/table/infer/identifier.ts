import { remembered } from "../../core/remembered.ts";
import { sum } from "../../core/sum.ts";
import type { Column, Table } from "../table.ts";
import { IDENTIFIER_NAME, isEmpty, KEY_NAME, leftOutByDefault, wordsOf } from "./left-out.ts";

/** Longer text, on average, is prose. */
const LONGEST_NAME = 60;
const LEAST_DISTINCT = 0.9;

/** The column by which the user would know a row, if there is one. Of equally good ones, the first. */
export const identifierOf = remembered((table: Table): Column | undefined => {
  const leftOut = leftOutByDefault(table);
  const merits = table.columns.map((column) => meritOf(column, table.rows, leftOut));
  return table.columns[merits.indexOf(Math.max(1, ...merits))];
});

/** A key of the row beats a name, which beats a key that repeats, which beats a mere count of the rows. */
function meritOf(column: Column, rows: number, leftOut: Map<string, string>): number {
  const words = wordsOf(column.name);
  const isKey = KEY_NAME.test(words);
  if (isEmpty(column)) return 0;
  if ("values" in column) {
    if (!leftOut.has(column.name)) return isKey && column.type === "number" ? 2 : 0;
    const isRowNumber = column.values.every((value, row) => value - row === column.values[0]);
    return isRowNumber && column.values[0] <= 1 && (!isKey || /^row\b/.test(words)) ? 1 : 4;
  }
  const { levels } = column;
  if (levels.length < LEAST_DISTINCT * rows) return isKey ? 2 : 0;
  if (IDENTIFIER_NAME.test(words)) return 4;
  return sum(levels.map(({ length }) => length)) <= LONGEST_NAME * levels.length ? 3 : 0;
}
