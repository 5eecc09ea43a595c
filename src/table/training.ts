import { InputError } from "../core/input-error.ts";
import { allRows, type Dataset, type Feature, gather, type SplitBy, type Target } from "./dataset.ts";
import { findColumn, schemaOf } from "./find-column.ts";
import { applyGuards, type Guarded, warningOf } from "./infer/guards/guards.ts";
import { isEmpty, leftOutByDefault } from "./infer/left-out.ts";
import { checkClassCount, type TargetOptions, targetOf } from "./infer/target.ts";
import { lookUp } from "./look-up.ts";
import type { Column, Table } from "./table.ts";
import { columnWarnings, countOf, quoted, quotedList } from "./wording.ts";

export interface DatasetOptions extends TargetOptions {
  /** Columns to use although they are left out by default, such as identifiers. */
  include?: string[];
  exclude?: string[];
  splitBy?: SplitBy;
  /** Whether copied rows stay on one side of every split, as they do by default. */
  copies?: "together" | "apart";
}

export interface Training extends Guarded {
  /** For each row of `data`, its row in the table. */
  tableRows: Int32Array;
  warnings: string[];
}

/** Chooses the target, the features and the rows to learn from. Throws where nothing can be learned. */
export function toDataset(table: Table, options: DatasetOptions = {}): Training {
  if (table.rows < 2) {
    const rows = table.rows === 0 ? "a header but no rows of data" : "only one row of data";
    throw new InputError(`The file has ${rows}. A tree needs at least two rows to learn from.`);
  }
  if (table.columns.length < 2) {
    throw new InputError(
      `The file has only one column, ${quoted(table.columns[0].name)}, and a tree needs another to predict it from. If there should be more, set the delimiter.`,
    );
  }
  const { target, tableRows, warnings } = targetOf(table, options);
  checkLearnable(target, tableRows.length);

  const named = (names: string[] = []) => new Set(names.map((name) => findColumn(table, name).name));
  const [included, excluded] = [named(options.include), named(options.exclude)];
  const splitBy = options.splitBy && splitOf(table, options.splitBy, tableRows);
  // A tree must not learn the groups that it will never meet again.
  const roles = [target.schema.name, target.weightColumn, splitBy?.kind === "group" && splitBy.column];
  const offered = table.columns.filter(({ name }) => !roles.includes(name));
  const leftOut = leftOutByDefault(table);
  const skipped = offered
    .map(({ name }) => name)
    .filter((name) => leftOut.has(name) && !included.has(name) && !excluded.has(name));
  const isUsed = ({ name }: Column): boolean => !excluded.has(name) && !skipped.includes(name);
  const [features, unused] = [offered.filter(isUsed), offered.filter((column) => !isUsed(column))].map(
    (columns) => columns.map((column) => toFeature(column, tableRows)),
  );
  if (features.length === 0) {
    const why =
      skipped.length > 0
        ? ` Identifiers, free text and empty columns (${quotedList(skipped)}) are left out by default.`
        : "";
    throw new InputError(
      `No column is left to predict ${quoted(target.schema.name)} from.${why} Include at least one.`,
    );
  }

  const given = { rows: tableRows.length, features, target, splitBy };
  const { data, guards, leaks } = applyGuards(given, { unused, included, copies: options.copies });
  const isGuarded = (name: string): boolean => guards.some(({ column }) => column === name);
  const leak = `tells the target ${quoted(target.schema.name)} by itself. If it is only known afterwards, exclude it.`;
  const adviceOn = (name: string): string =>
    isEmpty(findColumn(table, name)) ? "" : " Include it to use it.";
  const notes = [
    ...skipped.map((name) => [name, `left out as ${leftOut.get(name)}.${adviceOn(name)}`] as const),
    ...[...included]
      .filter((name) => name === target.weightColumn)
      .map((name) => [name, "holds the weights, so it cannot be included as a feature."] as const),
    ...leaks.map((name) => [name, leak] as const),
  ].filter(([name]) => !isGuarded(name));
  warnings.push(...guards.map(warningOf), ...columnWarnings(notes));
  return { data, tableRows, guards, leaks, warnings };
}

function splitOf(table: Table, { kind, column }: SplitBy, rows: Int32Array): Dataset["splitBy"] {
  const { schema, values } = toFeature(findColumn(table, column), rows);
  return { kind, column: schema.name, values };
}

function checkLearnable(target: Target, rows: number): void {
  const name = quoted(target.schema.name);
  const counted = target.weights ? " with a weight above 0" : "";
  if (rows < 2) {
    throw new InputError(
      `${name} has a value in ${countOf(rows, "row")}${counted}, and a tree needs at least two rows. Choose another target.`,
    );
  }
  if (target.task === "regression") return;
  checkClassCount(target.classes.length, target.schema.name);
  if (target.classes.length < 2) {
    throw new InputError(
      `Every row${counted} has the same class, ${quoted(target.classes[0])}, in ${name}, so there is nothing to learn. Choose another target, or add rows of another class.`,
    );
  }
}

function toFeature(column: Column, rows: Int32Array): Feature {
  const values = "values" in column ? column.values : lookUp(allRows(column.levels.length), column.codes);
  return { schema: schemaOf(column), values: rows.length === values.length ? values : gather(values, rows) };
}
