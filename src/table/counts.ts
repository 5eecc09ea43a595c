// A table of counts, in which each row stands for several equal ones.
import { InputError } from "../core/input-error.ts";
import { sum } from "../core/sum.ts";
import { gather } from "./dataset.ts";
import { COUNTS_NAME, leftOutByDefault, wordsOf } from "./infer/left-out.ts";
import { countDistinct } from "./infer/target.ts";
import { LIMITS } from "./limits.ts";
import { cellText } from "./summary.ts";
import type { Column, Table } from "./table.ts";
import { faultOfWeight, weightsIn } from "./weights.ts";
import { formatCount, quoted } from "./wording.ts";

/** A column of more numbers than this is a measurement, and not a way to class the rows. */
const MOST_CODES = 12;
/** Rows that were drawn one by one would have had at least so many equal pairs. */
const FEWEST_EXPECTED_PAIRS = 3;

/**
 * The column of counts in a plain table of them, such as R's `table()` or a `GROUP BY` writes. It is named like one, holds
 * whole numbers, and the other columns are categories that no two rows share all of, although chance would have it so.
 */
export function findCounts(table: Table): Column | undefined {
  const leftOut = leftOutByDefault(table);
  const counts = table.columns.findLast(({ name }) => COUNTS_NAME.test(wordsOf(name)));
  if (counts?.type !== "number" || counts.clock) return undefined;
  if (!counts.values.every(isCount) || !counts.values.some((count) => count > 1)) return undefined;

  const others = table.columns.filter((column) => column !== counts && !leftOut.has(column.name));
  const sizes = others.map((column) => countDistinct(column, MOST_CODES));
  const isCategorical = ({ type }: Column, at: number): boolean =>
    sizes[at] <= table.rows / 2 && (type === "category" || (type === "number" && sizes[at] <= MOST_CODES));
  // By numbers alone, such as month and hour, a "count" is likelier the thing to predict.
  const hasLabels = others.some(({ levels }) => levels) || /^freq/i.test(counts.name);
  if (others.length < 2 || !others.every(isCategorical) || !hasLabels) return undefined;

  const cells = sizes.reduce((product, size) => product * size);
  if (table.rows < cells && table.rows ** 2 / 2 / cells < FEWEST_EXPECTED_PAIRS) return undefined;
  const seen = new Set<string>();
  for (let row = 0; row < table.rows && seen.size === row; row++)
    seen.add(JSON.stringify(others.map((column) => cellText(column, row))));
  return seen.size === table.rows ? counts : undefined;
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** Each of some rows as often as it counts. Throws before any is repeated if a count is not whole, or there are too many. */
export function repeatRows(rows: Int32Array, column: Column, width: number): Int32Array {
  const name = quoted(column.name);
  const counts = gather(weightsIn(column), rows);
  const bad = counts.findIndex((count) => !isCount(count));
  if (bad >= 0) {
    const isFraction = counts[bad] > 0 && counts[bad] < Infinity;
    const fault = isFraction ? `not whole (${counts[bad]})` : faultOfWeight(column, rows[bad], counts[bad]);
    throw new InputError(
      `The count of row ${rows[bad] + 1}, in ${name}, is ${fault}. A count must be a whole number from 0 up.${isFraction ? " For fractions, use the column as a weight." : ""}`,
    );
  }
  const total = sum(counts);
  if (total * width > LIMITS.cells) {
    throw new InputError(
      `The counts in ${name} add up to ${formatCount(total)} rows, which is past the limit of ${LIMITS.cells / 1e6} million cells. Use the column as a weight instead.`,
    );
  }
  const repeated = new Int32Array(total);
  for (let at = 0, end = 0; at < rows.length; end += counts[at++])
    repeated.fill(rows[at], end, end + counts[at]);
  return repeated;
}
