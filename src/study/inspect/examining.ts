import { sampleIndices, seededRandom } from "../../core/random.ts";
import { agreementTolerance, rowsThatDiffer } from "../../evaluate/agreement.ts";
import { type Confusion, confusionMatrix } from "../../evaluate/metrics.ts";
import { type RocPoint, rocCurves } from "../../evaluate/roc.ts";
import { predictionsOf, relabel } from "../../evaluate/score.ts";
import { featuresFor } from "../../table/conform.ts";
import { allRows, type Dataset, type Feature, type Target } from "../../table/dataset.ts";
import { matchName } from "../../table/find-column.ts";
import { formerColumn } from "../../table/former.ts";
import { identifierOf } from "../../table/infer/identifier.ts";
import { argsort } from "../../table/orders.ts";
import { cellText } from "../../table/summary.ts";
import type { Column, ColumnSchema, Table } from "../../table/table.ts";
import { relativeWeights, totalWeight } from "../../table/weights.ts";
import { quoted } from "../../table/wording.ts";
import { type Rescaling, rescalingOf } from "../../tree/rescale.ts";
import { rowsAt } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Prepared, type Side, tableOf, tableRowsOf } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";

/** Some trees, and the rows to look at them on. */
export interface Examination {
  side: Side;
  trees: Tree[];
}

/** The `classes` are the tree's, and then any that only a test file has. A sample's weights have a mean of 1. */
export type Errors =
  | { confusion: Confusion; classes: string[]; isWeighted: boolean }
  | { sample: { actual: number; predicted: number; weight: number }[] };

export interface Agreement {
  tolerance: number;
  /** For each pair of trees, the rows on which they differ, and those rows' share of the weight. */
  differing: { rows: number; share: number }[][];
}

/**
 * Rows of one class that the first tree takes for another, rows on which the first two trees differ, or for regression
 * all the rows, from the first tree's worst miss down.
 */
export type RowFilter = { actual: number; predicted: number } | "differing" | "worst";

export interface PageRequest {
  columns: string[];
  from: number;
  count: number;
}

export interface ListedRow {
  /** Its place among the rows of its table or test file, from 1. */
  number: number;
  cells: string[];
}

export interface RowPage<Row = ListedRow> {
  total: number;
  /** Whether the file has an identifier column. It then comes first, and any weights next, asked for or not. */
  hasIdentifier: boolean;
  columns: string[];
  rows: Row[];
}

/** A number, or an index into the problem's classes. A class that only a test file has comes as its name. */
export type Actual = number | string;

/** Each tree's `predicted` is an index into its classes, or a number. */
export interface PredictedRow extends ListedRow {
  actual: Actual;
  predicted: number[];
}

const MOST_POINTS = 500;

/** Each tree's confusion matrix, or for regression its predictions on a sample of the rows. */
export function findErrors(prepared: Prepared, request: Examination): Errors[] {
  const [data, predictions] = [prepared[request.side], predictAll(prepared, request)];
  const { target } = data;
  if (target.task === "classification") {
    return request.trees.map((tree, index) => {
      const { labels, classes, weights } = relabel(target, tree.classes);
      const confusion = confusionMatrix(labels, predictions[index], classes.length, weights);
      return { confusion, classes, isWeighted: weights !== undefined };
    });
  }
  const rows = sampleIndices(seededRandom(0), data.rows, MOST_POINTS);
  const weights = relativeWeights(target, rows);
  return predictions.map((predicted) => ({
    sample: Array.from(rows, (row, i) => ({
      actual: target.values[row],
      predicted: predicted[row],
      weight: weights[i],
    })),
  }));
}

export function findAgreement(prepared: Prepared, request: Examination): Agreement {
  const [data, predictions] = [prepared[request.side], predictAll(prepared, request)];
  const tolerance = agreementTolerance(data.target);
  const total = totalWeight(data.target, allRows(data.rows));
  const below = predictions.map((first, a) =>
    predictions.slice(0, a).map((second) => {
      const rows = rowsThatDiffer(first, second, tolerance);
      return { rows: rows.length, share: totalWeight(data.target, rows) / total };
    }),
  );
  const differing = below.map((_, a) =>
    below.map((_, b) => below[a][b] ?? below[b][a] ?? { rows: 0, share: 0 }),
  );
  return { tolerance, differing };
}

/** Each tree's, for the positive class. */
export function findRocCurves(prepared: Prepared, { side, trees }: Examination): RocPoint[][] {
  const { target } = prepared[side];
  if (target.task === "regression") return [];
  const positive = target.classes.indexOf(target.goal?.positive ?? "");
  return trees.map(
    (tree) => rocCurves(tree, rowsFor(prepared, tree, side), relabel(target, tree.classes))[positive],
  );
}

export function listRows(
  prepared: Prepared,
  request: Examination & PageRequest & { filter: RowFilter },
): RowPage<PredictedRow> {
  const [data, predictions] = [prepared[request.side], predictAll(prepared, request)];
  const tableRows = tableRowsOf(prepared, request.side);
  const { target } = data;
  const known = target.task === "regression" ? target : relabel(target, request.trees[0].classes);
  const matching = rowsMatching(request.filter, { ...data, target: known }, predictions);
  const page = pageOf(
    prepared,
    matching.map((row) => tableRows[row]),
    request,
  );
  const rows = page.rows.map((listed, place) => {
    const row = matching[request.from + place];
    return {
      ...listed,
      actual: actualOf(prepared, data, row),
      predicted: predictions.map((predicted) => predicted[row]),
    };
  });
  return { ...page, rows };
}

function rowsMatching(
  filter: RowFilter,
  { rows, target }: Dataset,
  [first, second]: Float64Array[],
): Int32Array {
  const actual = actualValues(target);
  if (filter === "differing") return rowsThatDiffer(first, second, agreementTolerance(target));
  if (filter === "worst") return argsort(first.map((predicted, row) => -Math.abs(predicted - actual[row])));
  return allRows(rows).filter((row) => actual[row] === filter.actual && first[row] === filter.predicted);
}

export interface PickedRow {
  number: number;
  /** "Row 12", and what the file's identifier column calls it. */
  name: string;
  /** By column name. */
  cells: Map<string, string>;
  /** For each of the `saved` columns that an earlier release read otherwise, the row's value as it did. */
  former: FormerCell[];
  /** A row that has no target, or weighs 0, has neither this nor a side. */
  actual?: Actual;
  side?: Side;
}

export interface FormerCell {
  /** The column as a tree describes it. */
  saved: ColumnSchema;
  feature: Feature;
  rescaling?: Rescaling;
}

interface RowRequest {
  number?: number;
  inTestFile?: boolean;
  columns: string[];
  saved?: ColumnSchema[];
}

/** The row with the given number, or without one, the first test row. */
export function readRow(
  prepared: Prepared,
  { number, inTestFile, columns, saved = [] }: RowRequest,
): PickedRow {
  const { tableRows, testTableRows } = prepared;
  const table = tableOf(prepared, inTestFile ? "test" : "train");
  const tableRow = number === undefined ? (testTableRows[0] ?? tableRows[0]) : number - 1;
  const cells = new Map(
    Array.from(columnsNamed(table, columns), ([name, column]) => [name, cellText(column, tableRow)]),
  );
  const former = saved
    .filter((schema) => formerColumn(table, schema))
    .map((saved) => {
      const [{ schema, values }] = featuresFor(table, [saved]);
      const feature = { schema, values: values.slice(tableRow, tableRow + 1) };
      return { saved, feature, rescaling: rescalingOf(table, saved) };
    });
  const listed = { number: tableRow + 1, name: nameOfRow(table, tableRow), cells, former };
  for (const side of ["test", "train"] as const) {
    const row = tableOf(prepared, side) === table ? tableRowsOf(prepared, side).indexOf(tableRow) : -1;
    if (row >= 0) return { ...listed, side, actual: actualOf(prepared, prepared[side], row) };
  }
  return listed;
}

function nameOfRow(table: Table, tableRow: number): string {
  const identifier = identifierOf(table);
  const text = identifier && cellText(identifier, tableRow);
  return `Row ${tableRow + 1}${text ? ` (${identifier.name} ${quoted(text)})` : ""}`;
}

/** The training or test rows that reach one node. */
export interface NodeSide {
  tree: Tree;
  node: number;
  side: Side;
}

export function listNodeRows(prepared: Prepared, request: NodeSide & PageRequest): RowPage {
  return pageOf(prepared, tableRowsAt(prepared, request), request);
}

export function tableRowsAt(prepared: Prepared, { tree, node, side }: NodeSide): Int32Array {
  const tableRows = tableRowsOf(prepared, side);
  return rowsAt(tree, rowsFor(prepared, tree, side), node).map((row) => tableRows[row]);
}

function predictAll(prepared: Prepared, { side, trees }: Examination): Float64Array[] {
  return trees.map((tree) => predictionsOf(tree, rowsFor(prepared, tree, side)));
}

/** Each under the name that was asked for, which a test file may spell otherwise. */
function columnsNamed({ columns }: Table, wanted: string[]): Map<string, Column> {
  const names = columns.map(({ name }) => name);
  const found = wanted.map(
    (name) => [name, columns[names.indexOf(matchName(names, name) as string)]] as const,
  );
  return new Map(found.filter(([, column]) => column));
}

function pageOf(
  prepared: Prepared,
  tableRows: Int32Array,
  { side, columns, from, count }: PageRequest & { side: Side },
): RowPage {
  const [table, data] = [tableOf(prepared, side), prepared[side]];
  const identifier = identifierOf(table);
  const names = [data.target.weightColumn ?? [], columns].flat();
  const shown = [...new Set([...(identifier ? [identifier] : []), ...columnsNamed(table, names).values()])];
  return {
    total: tableRows.length,
    hasIdentifier: identifier !== undefined,
    columns: shown.map(({ name }) => name),
    rows: Array.from(tableRows.subarray(from, from + count), (row) => ({
      number: row + 1,
      cells: shown.map((column) => cellText(column, row)),
    })),
  };
}

function actualOf({ data: { target: trained } }: Prepared, { target }: Dataset, row: number): Actual {
  if (target.task === "regression" || trained.task === "regression") return actualValues(target)[row];
  const label = target.labels[row];
  return label < trained.classes.length ? label : target.classes[label];
}

function actualValues(target: Target): Int32Array | Float64Array {
  return target.task === "classification" ? target.labels : target.values;
}
