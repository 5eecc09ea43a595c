import { InputError } from "../../core/input-error.ts";
import type { Dataset, Directions, Target } from "../../table/dataset.ts";
import { findColumn } from "../../table/find-column.ts";
import { rowsWhere } from "../../table/folds.ts";
import { inputNamesOf } from "../../table/formula/inputs.ts";
import type { Table } from "../../table/table.ts";
import { countOf, quoted } from "../../table/wording.ts";

/** Throws unless the target has a logarithm in every row. `tableRows` says where its rows are in the file. */
export function checkLogarithms(target: Target, tableRows: Int32Array): void {
  const { name, type } = target.schema;
  if (target.task === "classification" || type === "date") {
    const kind = type === "date" ? "holds dates" : "is being predicted as classes";
    throw new InputError(`Only an amount has a logarithm to fit, but ${quoted(name)} ${kind}.`);
  }
  const bad = rowsWhere(target.values, (value) => value <= 0);
  if (bad.length === 0) return;
  throw new InputError(
    `${quoted(name)} is zero or less in ${countOf(bad.length, "row")}, such as row ${tableRows[bad[0]] + 1}, so its logarithm cannot be fitted. Leave those rows out with a filter, or fit it as it is.`,
  );
}

/**
 * The directions under the table's own names, and those of them that bind no feature. Throws for a column that has no
 * order, or that a tree could follow the wrong way through a formula.
 */
export function checkedDirections(
  asked: Directions = {},
  table: Table,
  { features }: Dataset,
): { monotone?: Directions; idle: string[] } {
  const entries = Object.entries(asked).map(([wanted, direction]) => {
    const { name, levels, ordered } = findColumn(table, wanted);
    if (!levels || ordered) return [name, direction] as const;
    throw new InputError(
      `${quoted(name)} cannot have a direction, since its labels have no order. Give them an order first.`,
    );
  });
  const names = entries.map(([name]) => name);
  for (const { schema } of features) {
    const input = !names.includes(schema.name) && inputNamesOf(schema).find((name) => names.includes(name));
    if (!input) continue;
    throw new InputError(
      `${quoted(schema.name)} is computed from ${quoted(input)}, so a tree could use it to go against the direction. Give it a direction too, or leave it out.`,
    );
  }
  const idle = names.filter((name) => !features.some(({ schema }) => schema.name === name));
  return { monotone: entries.length > 0 ? Object.fromEntries(entries) : undefined, idle };
}
