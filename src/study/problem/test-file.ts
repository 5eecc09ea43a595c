import { InputError } from "../../core/input-error.ts";
import { type Rates, ratesOf } from "../../evaluate/rates.ts";
import { featuresFor } from "../../table/conform.ts";
import { type Dataset, gather } from "../../table/dataset.ts";
import { findColumn, matchName, schemaOf } from "../../table/find-column.ts";
import { fileColumnsOf } from "../../table/formula/inputs.ts";
import { columnOf } from "../../table/formula/saved.ts";
import { rowKeys } from "../../table/infer/guards/copies.ts";
import { tally } from "../../table/infer/guards/outcomes.ts";
import { peek } from "../../table/readers/peek.ts";
import { type ReadOptions, readTable } from "../../table/readers/read.ts";
import type { ColumnSchema, Table } from "../../table/table.ts";
import { takeRows } from "../../table/take-rows.ts";
import { targetFor } from "../../table/target-for.ts";
import { countOf, formatCount, quoted, quotedList } from "../../table/wording.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { rowsInUse } from "./rows-in-use.ts";

/** Fewer equal rows than these are found by chance, and move no score. */
const FEWEST_COPIES = 5;
const LEAST_COPIED_SHARE = 0.05;

/** A test file's labelled rows, as one problem sees them. */
export interface TestRows {
  data: Dataset;
  /** For each row of `data`, its row in the file. */
  tableRows: Int32Array;
  warnings: string[];
}

/** Reads a second file as `table` was read: with the same `options`, and each column as its namesake there. */
export async function readTestFile(
  { name, blob }: { name: string; blob: Blob },
  table: Table,
  options: ReadOptions,
): Promise<TestFile> {
  const columns = table.columns.map(schemaOf);
  const { sheet, everyRow = false } = options;
  try {
    const hasSheet = sheet !== undefined && (await peek(blob)).sheets?.includes(sheet);
    const read = await readTable(blob, {
      ...options,
      like: { columns, target: columns[0] },
      sheet: hasSheet ? sheet : undefined,
      everyRow,
      // The schemas hold the outcome of the corrections to single columns, which this file need not all have.
      types: undefined,
      orders: undefined,
    });
    return new TestFile(name, read);
  } catch (cause) {
    throw faultIn(name, cause);
  }
}

/**
 * A separate table that every tree is scored on, in place of rows held out of training. All that only a test file
 * needs is reached through this class, so that a page without one never downloads it.
 */
export class TestFile {
  readonly name: string;
  readonly table: Table;

  constructor(name: string, table: Table) {
    this.name = name;
    this.table = table;
  }

  /** Its rows, with the columns of `train`, which are rows of `trainTable`. Faults and warnings start with its name. */
  rowsLike(train: Dataset, trainTable: Table): TestRows {
    try {
      const rows = labelledRows(this.table, train);
      const { splitBy, warnings } = groupsOf(this.table, rows.tableRows, train, trainTable);
      const all = [...checkCopies(rows.data, train), ...warnings, ...rows.warnings, ...this.table.warnings];
      return {
        ...rows,
        data: { ...rows.data, splitBy },
        warnings: all.map((warning) => `${this.name}: ${warning}`),
      };
    } catch (cause) {
      throw faultIn(this.name, cause);
    }
  }

  /**
   * This file with the formulas of `trainTable`, as far as it has their inputs, and then `taken`: its `rows` that pass the
   * filter, each as often as it counts.
   */
  framedLike(trainTable: Table, filter?: ColumnSchema, count?: string) {
    try {
      const formulas = trainTable.columns.filter(({ formula }) => formula).map(schemaOf);
      const computable = formulas.filter((schema) => absentFrom(this.table, [schema]).length === 0);
      const own = this.table.columns.filter(
        ({ name }) =>
          !matchName(
            formulas.map((each) => each.name),
            name,
          ),
      );
      const table = {
        ...this.table,
        columns: [...own, ...featuresFor(this.table, computable).map(columnOf)],
      };
      const [unfiltered] = absentFrom(table, filter ? [filter] : []);
      if (unfiltered)
        throw new InputError(`There is no column ${quoted(unfiltered)}, which the filter needs.`);
      const counts = count !== undefined && hasColumn(table, count) ? findColumn(table, count) : undefined;
      const { rows, warnings } = rowsInUse(table, filter, counts);
      if (rows.length === 0 && filter) throw new InputError(`${warnings[0]} It applies to a test file too.`);
      if (count !== undefined && !counts)
        warnings.push(`There is no column ${quoted(count)}, so each row counts once.`);
      const taken = { ...takeRows(table, rows), warnings: [...warnings, ...table.warnings] };
      return { rows, whole: new TestFile(this.name, table), taken: new TestFile(this.name, taken) };
    } catch (cause) {
      throw faultIn(this.name, cause);
    }
  }

  /** What a trial on these rows has beside its score. */
  resultsOf(tree: Predictor, rows: Dataset): { testFile: string; rates?: Rates } {
    const rates = ratesOf(tree, rows);
    return { testFile: this.name, ...(rates && { rates }) };
  }
}

function faultIn(file: string, cause: unknown): unknown {
  return cause instanceof InputError ? new InputError(`${file}: ${cause.message}`, { cause }) : cause;
}

function labelledRows(table: Table, train: Dataset): TestRows {
  const { task, schema, weightColumn: weight } = train.target;
  const unlabelled = (fault: string, name = schema.name): InputError =>
    new InputError(`${fault} ${quoted(name)} to score against. Use a labelled file, or predict this one.`);
  const [lacking] = absentFrom(table, [schema]);
  if (lacking !== undefined) throw unlabelled("There is no column", lacking);
  const schemas = train.features.map((feature) => feature.schema);
  const absent = absentFrom(table, schemas);
  if (absent.length > 0) {
    const [are, them] = absent.length === 1 ? ["is no column", "it"] : ["are no columns", "them"];
    throw new InputError(
      `There ${are} ${quotedList(absent, 12)}, which the trees learn from. Add ${them} to this file, or leave ${them} out.`,
    );
  }

  const classes = train.target.task === "classification" ? train.target.classes : [];
  const { target, tableRows, warnings } = targetFor(table, { task, target: schema, classes, weight });
  if (tableRows.length === 0) throw unlabelled("No row has a value for");
  const unseen = target.task === "classification" ? target.classes.slice(classes.length) : [];
  if (unseen.length > 0) {
    warnings.push(
      `No training row has ${quotedList(unseen)} in ${quoted(schema.name)}, so every tree gets those rows wrong.`,
    );
  }
  const features = featuresFor(table, schemas).map(({ schema, values }) => ({
    schema,
    values: gather(values, tableRows),
  }));
  return { data: { rows: tableRows.length, features, target }, tableRows, warnings };
}

/** Where the training rows come in groups, those of the test rows, for their intervals to allow for. */
function groupsOf(
  table: Table,
  tableRows: Int32Array,
  { splitBy }: Dataset,
  trainTable: Table,
): Pick<Dataset, "splitBy"> & { warnings: string[] } {
  if (splitBy?.kind !== "group" || splitBy.column === undefined) return { warnings: [] };
  const column = quoted(splitBy.column);
  if (!hasColumn(table, splitBy.column))
    return {
      warnings: [`There is no column ${column}, so the intervals take these rows to be independent.`],
    };

  const schema = schemaOf(findColumn(trainTable, splitBy.column));
  const [[own], [theirs]] = [table, trainTable].map((each) => featuresFor(each, [schema]));
  const values = gather(own.values, tableRows);
  const trained = new Set(theirs.values);
  const shared = values.filter((group) => !Number.isNaN(group) && trained.has(group)).length;
  const overlap = `The ${column} of ${countOf(shared, "row")} is in the training table too. If it means the same there, the scores are flattered.`;
  return { splitBy: { ...splitBy, values }, warnings: shared > 0 ? [overlap] : [] };
}

/** Warns if clearly more of the test rows equal a training row than training rows equal each other. */
function checkCopies(test: Dataset, train: Dataset): string[] {
  const counts = tally(rowKeys(train));
  const alone = [...counts.values()].filter((count) => count === 1).length;
  const byChance = 1 - alone / train.rows;
  const copies = rowKeys(test).filter((key) => counts.has(key)).length;
  const margin =
    LEAST_COPIED_SHARE + 3 * Math.sqrt(byChance * (1 - byChance) * (1 / test.rows + 2 / train.rows));
  if (copies < FEWEST_COPIES || copies / test.rows <= byChance + margin) return [];
  return [
    `${formatCount(copies)} of its ${countOf(test.rows, "row")} are the same as a training row, which flatters the scores.`,
  ];
}

function hasColumn({ columns }: Table, wanted: string): boolean {
  const names = columns.map(({ name }) => name);
  return matchName(names, wanted) !== undefined;
}

/** The names of those of the columns, or of their formulas' inputs, that the table lacks. */
function absentFrom(table: Table, schemas: ColumnSchema[]): string[] {
  return fileColumnsOf(schemas).flatMap(({ name }) => (hasColumn(table, name) ? [] : name));
}
