import { InputError } from "../../core/input-error.ts";
import { remembered } from "../../core/remembered.ts";
import { allRows } from "../../table/dataset.ts";
import { findColumn, matchName } from "../../table/find-column.ts";
import { FormulaError, filterOf, withFormulas } from "../../table/formula/derive.ts";
import { leftOutByDefault } from "../../table/infer/left-out.ts";
import { type ColumnSummary, cellText, summariseColumn } from "../../table/summary.ts";
import type { ColumnSchema, Table } from "../../table/table.ts";
import { leftOutByFraming, targetsOf, undefinedNote, without } from "./framing.ts";
import { checkEnough, countsOf, rowsInUse } from "./rows-in-use.ts";
import type { OpenProblem } from "./settings.ts";

const ROWS_SHOWN = 20;
const LONGEST_CELL = 200;
/** More labels than this are sooner typed than ticked. */
const MOST_LABELS = 300;

export interface ColumnPreview
  extends ColumnSummary,
    Pick<ColumnSchema, "decimal" | "dateOrder" | "firstYear" | "formula"> {
  /** An ordered category's labels. */
  order?: string[];
  /** A category's labels, unless it has very many. */
  labels?: string[];
  /** Why the column is left out by default, if it is. */
  leftOut?: string;
  /** On the values that its formula could not compute. */
  note?: string;
  /** The first rows that pass the filter, as they were understood. */
  cells: string[];
}

export interface TablePreview {
  /** With those of the formulas that are sound. Each is summed up over the whole file. */
  columns: ColumnPreview[];
  /** As chosen, or else as they would be guessed. */
  target: string;
  count?: string;
  /** How many rows pass the filter, and how many those stand for. */
  keptRows: number;
  countedRows: number;
  faults: { formulas: Map<string, string>; filter?: string; other?: string };
}

/** A formula changes none of the file's own columns, so each is summed up once however much is typed. */
const summaryOf = remembered(summariseColumn);

/** What some choices would make of a file. They may be half made, so a fault in one hides nothing else. */
export function previewTable(
  file: Table,
  fileName?: string,
  choices: Partial<OpenProblem> = {},
): TablePreview {
  const faults: TablePreview["faults"] = { formulas: new Map() };
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!(error instanceof FormulaError)) faults.other ??= error.message;
      else if (error.column === undefined) faults.filter = error.reason;
      else faults.formulas.set(error.column, error.reason);
    }
  };
  let derived: Table | undefined;
  while (!derived && !faults.other) {
    const sound = Object.entries(choices.derive ?? {}).filter(([name]) => !faults.formulas.has(name));
    derived = attempt(() => withFormulas(file, Object.fromEntries(sound)));
  }
  const table = derived ?? file;
  const names = table.columns.map(({ name }) => name);
  const [chosen, weight, count] = [choices.target, choices.weight, choices.count].map(
    (name) => name && matchName(names, name),
  );
  const { counts } = attempt(() => countsOf(file, table, { ...choices, count })) ?? {};
  const [target] = targetsOf(without(file, [counts?.name]), fileName, { target: chosen, weight }).columns;
  const { where = "" } = choices;
  const filter = where.trim() ? attempt(() => filterOf(table, where)) : undefined;
  const inUse = attempt(() => rowsInUse(table, filter, counts));
  if (inUse) attempt(() => checkEnough(inUse, counts));
  const { kept = allRows(table.rows), rows = kept } = inUse ?? {};

  const leftOut = new Map([
    ...leftOutByDefault(table),
    ...leftOutByFraming(table, findColumn(table, target), false),
  ]);
  const columns = table.columns.map((column) => ({
    ...summaryOf(column),
    decimal: column.decimal,
    dateOrder: column.dateOrder,
    firstYear: column.firstYear,
    formula: column.formula,
    order: column.ordered ? column.levels : undefined,
    labels: (column.levels?.length ?? 0) <= MOST_LABELS ? column.levels : undefined,
    leftOut: leftOut.get(column.name),
    note: undefinedNote(column, kept),
    cells: Array.from(kept.subarray(0, ROWS_SHOWN), (row) => cellText(column, row).slice(0, LONGEST_CELL)),
  }));
  return { columns, target, count: counts?.name, keptRows: kept.length, countedRows: rows.length, faults };
}
