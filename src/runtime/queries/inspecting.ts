import { Pacer } from "../../core/pacer.ts";
import { predictionsCsv } from "../../export/predictions.ts";
import type { Problem } from "../../study/problem.ts";
import { gather } from "../../table/dataset.ts";
import { readTable } from "../../table/readers/read.ts";
import type { Column, Table } from "../../table/table.ts";
import { predictTable } from "../../tree/predict.ts";
import { visitNodes } from "../../tree/route.ts";
import type { Tree } from "../../tree/tree.ts";
import { columnsNamed, type ListedRow, listRow, type Side } from "../analysis/examining.ts";
import type { QueryContext } from "../workers/query.ts";

/** The training or held-out rows that reach one node. */
export interface NodeRows {
  problem: Problem;
  tree: Tree;
  node: number;
  side: Side;
}

export function listNodeRows(
  context: QueryContext,
  request: NodeRows & { columns: string[]; from: number; count: number },
): { total: number; columns: string[]; rows: ListedRow[] } {
  const rows = tableRowsAt(context, request);
  const columns = columnsNamed(context.table, request.columns);
  const page = rows.slice(request.from, request.from + request.count);
  return {
    total: rows.length,
    columns: columns.map(({ name }) => name),
    rows: Array.from(page, (row) => listRow(columns, row)),
  };
}

/** The node's rows with every column, each beside the tree's prediction for it. */
export async function nodeRowsCsv(context: QueryContext, request: NodeRows): Promise<Blob> {
  const rows = tableRowsAt(context, request);
  const columns = context.table.columns.map(
    (column): Column =>
      "codes" in column
        ? { ...column, codes: rows.map((row) => column.codes[row]) }
        : { ...column, values: gather(column.values, rows) },
  );
  const table = { ...context.table, rows: rows.length, columns };
  return (await predictAsCsv(request.tree, table, context.signal)).csv;
}

export interface PredictedFile {
  csv: Blob;
  rows: number;
  warnings: string[];
}

/** Reads a second file with the tree's own types, and gives it back with predictions and probabilities. */
export async function predictFile(
  { signal }: QueryContext,
  { tree, file }: { tree: Tree; file: Blob },
): Promise<PredictedFile> {
  const table = await readTable(file, { like: tree, signal });
  const predicted = await predictAsCsv(tree, table, signal);
  return { ...predicted, warnings: [...table.warnings, ...predicted.warnings] };
}

function tableRowsAt({ prepare }: QueryContext, { problem, tree, node, side }: NodeRows): Int32Array {
  const prepared = prepare(problem);
  const dataRows = side === "train" ? prepared.trainRows : prepared.testRows;
  let found = new Int32Array();
  visitNodes(tree, prepared[side].features, prepared[side].rows, (visited, rows) => {
    if (visited === node) found = rows.map((row) => prepared.tableRows[dataRows[row]]);
  });
  return found;
}

async function predictAsCsv(tree: Tree, table: Table, signal: AbortSignal): Promise<PredictedFile> {
  const predictions = predictTable(tree, table);
  const pacer = new Pacer(signal);
  // Without a byte order mark, Excel reads the file in a legacy code page.
  const parts: BlobPart[] = ["\ufeff"];
  for (const chunk of predictionsCsv(predictions, table)) {
    parts.push(new Blob([chunk]));
    if (pacer.due) await pacer.pause();
  }
  return { csv: new Blob(parts, { type: "text/csv" }), rows: table.rows, warnings: predictions.warnings };
}
