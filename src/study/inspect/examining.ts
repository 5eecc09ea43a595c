import { sampleIndices, seededRandom } from "../../core/random.ts";
import { agreementTolerance, rowsThatDiffer } from "../../evaluate/agreement.ts";
import { type Confusion, confusionMatrix } from "../../evaluate/metrics.ts";
import { type RocPoint, rocCurves } from "../../evaluate/roc.ts";
import { predictionsOf } from "../../evaluate/score.ts";
import { allRows, type Dataset, type Target } from "../../table/dataset.ts";
import { identifierOf } from "../../table/infer/identifier.ts";
import { argsort } from "../../table/orders.ts";
import { cellText } from "../../table/summary.ts";
import type { Column, Table } from "../../table/table.ts";
import { relativeWeights, totalWeight } from "../../table/weights.ts";
import { quoted } from "../../table/wording.ts";
import { rowsAt } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Prepared, type Side, tableRowsOf } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";

/** Some trees, and the rows to look at them on. */
export interface Examination {
  side: Side;
  trees: Tree[];
}

/** A sample's weights have a mean of 1. */
export type Errors =
  | { confusion: Confusion; isWeighted: boolean }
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
  /** Its place among the table's rows, from 1. */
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

/** `actual` and each tree's `predicted` are indices into the classes, or numbers. */
export interface PredictedRow extends ListedRow {
  actual: number;
  predicted: number[];
}

const MOST_POINTS = 500;

/** Each tree's confusion matrix, or for regression its predictions on a sample of the rows. */
export function findErrors(prepared: Prepared, request: Examination): Errors[] {
  const [data, predictions] = [prepared[request.side], predictAll(prepared, request)];
  const { target } = data;
  if (target.task === "classification") {
    const { labels, weights } = target;
    return request.trees.map(({ classes }, tree) => ({
      confusion: confusionMatrix(labels, predictions[tree], classes.length, weights),
      isWeighted: weights !== undefined,
    }));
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
    (tree) => rocCurves(tree, rowsFor(prepared, tree, side), { ...target, classes: tree.classes })[positive],
  );
}

export function listRows(
  prepared: Prepared,
  request: Examination & PageRequest & { filter: RowFilter },
): RowPage<PredictedRow> {
  const [data, predictions] = [prepared[request.side], predictAll(prepared, request)];
  const tableRows = tableRowsOf(prepared, request.side);
  const actual = actualValues(data.target);
  const matching = rowsMatching(request.filter, data, predictions);
  const page = pageOf(
    prepared,
    matching.map((row) => tableRows[row]),
    request,
  );
  const rows = page.rows.map((listed, place) => {
    const row = matching[request.from + place];
    return { ...listed, actual: actual[row], predicted: predictions.map((predicted) => predicted[row]) };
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
  /** An index into the classes, or a number. A row that has no target, or weighs 0, has neither this nor a side. */
  actual?: number;
  side?: Side;
}

/** The row with the given number, or without one, the first that was held out. */
export function readRow(
  { table, data, tableRows, partition }: Prepared,
  { number, columns }: { number?: number; columns: string[] },
): PickedRow {
  const tableRow = number === undefined ? tableRows[partition.test[0] ?? 0] : number - 1;
  const cells = new Map(
    columnsNamed(table, columns).map((column) => [column.name, cellText(column, tableRow)]),
  );
  const listed = { number: tableRow + 1, name: nameOfRow(table, tableRow), cells };
  const row = tableRows.indexOf(tableRow);
  if (row < 0) return listed;
  return {
    ...listed,
    actual: actualValues(data.target)[row],
    side: partition.test.includes(row) ? "test" : "train",
  };
}

function nameOfRow(table: Table, tableRow: number): string {
  const identifier = identifierOf(table);
  const text = identifier && cellText(identifier, tableRow);
  return `Row ${tableRow + 1}${text ? ` (${identifier.name} ${quoted(text)})` : ""}`;
}

/** The training or held-out rows that reach one node. */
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

function columnsNamed(table: Table, names: string[]): Column[] {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  return names.flatMap((name) => byName.get(name) ?? []);
}

function pageOf(
  { table, data }: Prepared,
  tableRows: Int32Array,
  { columns, from, count }: PageRequest,
): RowPage {
  const identifier = identifierOf(table);
  const names = [data.target.weightColumn ?? [], columns].flat();
  const shown = [...new Set([...(identifier ? [identifier] : []), ...columnsNamed(table, names)])];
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

function actualValues(target: Target): Int32Array | Float64Array {
  return target.task === "classification" ? target.labels : target.values;
}
