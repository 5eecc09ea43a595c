// A table's formula columns and its filter, from the text that the user wrote.
import { InputError } from "../../core/input-error.ts";
import { allRows, type Feature } from "../dataset.ts";
import { findName, matchName, schemaOf } from "../find-column.ts";
import { checkCells, LIMITS } from "../limits.ts";
import { lookUp } from "../look-up.ts";
import { withOnlyLabels } from "../only-labels.ts";
import type { Column, ColumnSchema, Table } from "../table.ts";
import { DAY_MS } from "../values/date.ts";
import { quoted } from "../wording.ts";
import { compile } from "./compile.ts";
import { evaluate } from "./evaluate.ts";
import { mentionsOf } from "./expression.ts";
import { inputNamesOf } from "./inputs.ts";
import { COLUMN_TYPE_OF, columnOf, type Step } from "./saved.ts";

/** A fault in one formula, or with no `column`, in the filter. */
export class FormulaError extends InputError {
  readonly column?: string;
  readonly reason: string;

  constructor(column: string | undefined, reason: string) {
    super(
      `${column === undefined ? "The filter" : `The formula for ${quoted(column)}`} cannot be used. ${reason}`,
    );
    this.column = column;
    this.reason = reason;
  }
}

/** The table with a column for each formula, after its own. A formula may use any other. */
export function withFormulas(table: Table, derive: Record<string, string> = {}): Table {
  const formulas = new Map(Object.entries(derive));
  if (formulas.size === 0) return table;
  if (formulas.size > LIMITS.formulas)
    throw new InputError(`There are more than the limit of ${LIMITS.formulas} formulas.`);
  checkCells(table.rows, table.columns.length + formulas.size);
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const ownNames = [...columns.keys()];
  const names = [...new Set([...ownNames, ...formulas.keys()])];

  /** `waiting` are the formulas that need this one. */
  const columnNamed = (wanted: string, waiting: string[]): Column => {
    const name = findName(names, wanted);
    if (waiting.includes(name)) {
      const through = waiting.at(-1) === name ? "" : `, by way of ${quoted(waiting.at(-1) as string)}`;
      throw new FormulaError(name, `It refers to itself${through}. Give it a name of its own.`);
    }
    const text = formulas.get(name);
    if (text !== undefined && !columns.get(name)?.formula) {
      const column = formulaColumn(name, text, table.rows, (input) => columnNamed(input, [...waiting, name]));
      if (name.trim() === "") throw new FormulaError(name, "It needs a name.");
      if (matchName(ownNames, name) !== undefined)
        throw new FormulaError(name, "The file has a column of that name. Choose another.");
      columns.set(name, column);
    }
    return columns.get(name) as Column;
  };
  return {
    ...table,
    columns: [...table.columns, ...[...formulas.keys()].map((name) => columnNamed(name, []))],
  };
}

/** A filter, described as a column of "false" and "true". `featuresFor` computes it, on this table or on one like it. */
export function filterOf(table: Table, where: string): ColumnSchema {
  const names = table.columns.map(({ name }) => name);
  return described(undefined, where, (name) => table.columns[names.indexOf(findName(names, name))]).schema;
}

function formulaColumn(
  name: string,
  formula: string,
  rows: number,
  columnNamed: (name: string) => Column,
): Column {
  const { schema, code } = described(name, formula, columnNamed);
  const used = new Set(mentionsOf(code).map(({ name }) => name));
  const features = new Map([...used].map((input) => [input, featureOf(columnNamed(input))]));
  const isUndefined = new Uint8Array(rows);
  const values = evaluate(
    code,
    (input) => features.get(input) as Feature,
    rows,
    (row) => {
      isUndefined[row] = 1;
    },
  );
  return {
    ...columnOf({ schema, values }),
    missingAs: values.includes(Number.NaN) ? [""] : [],
    dateOnly: schema.type === "date" && values.every((value) => !(value % DAY_MS)),
    forms: values.includes(Infinity) || values.includes(-Infinity) ? ["infinite"] : undefined,
    isUndefined,
  };
}

function described(
  name: string | undefined,
  formula: string,
  columnNamed: (name: string) => Column,
): Required<Step> {
  try {
    const { type, code } = compile(formula, columnNamed, name === undefined);
    const inputs = inputsOf(mentionsOf(code), columnNamed);
    return { schema: { name: name ?? "", type: COLUMN_TYPE_OF[type], formula, inputs }, code };
  } catch (cause) {
    if (cause instanceof FormulaError || !(cause instanceof InputError)) throw cause;
    throw new FormulaError(name, cause.message);
  }
}

function featureOf(column: Column): Feature {
  const values = "values" in column ? column.values : lookUp(allRows(column.levels.length), column.codes);
  return { schema: column, values };
}

/** Each comes after those that it needs. They go out with every tree, so they list only the labels that are named. */
function inputsOf(
  mentions: ReturnType<typeof mentionsOf>,
  columnNamed: (name: string) => Column,
): ColumnSchema[] {
  const used = [...new Set(mentions.map(({ name }) => columnNamed(name)))];
  const inherited = used.flatMap(({ inputs = [] }) =>
    inputs.map(({ name, levels }) => ({ name, labels: levels })),
  );
  const names = new Set(used.flatMap((column) => [...inputNamesOf(column), column.name]));
  return [...names].map((name) => {
    const { inputs: _, ...schema } = schemaOf(columnNamed(name));
    const labels = [...mentions, ...inherited].flatMap((each) => (each.name === name && each.labels) || []);
    return schema.ordered ? schema : withOnlyLabels(new Set(labels), schema);
  });
}
