import { Pacer } from "../../core/pacer.ts";
import { predictionsCsv } from "../../export/predictions.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type NodeSide, tableRowsAt } from "../../study/examining.ts";
import type { Prepared } from "../../study/problem.ts";
import { gather } from "../../table/dataset.ts";
import { readTable } from "../../table/readers/read.ts";
import type { Column, Table } from "../../table/table.ts";
import { predictTable } from "../../tree/predict.ts";
import type { Tree } from "../../tree/tree.ts";

/** The node's rows with every column, each beside the tree's prediction for it. */
export async function nodeRowsCsv(
  prepared: Prepared,
  request: NodeSide,
  { signal }: FitContext,
): Promise<Blob> {
  const rows = tableRowsAt(prepared, request);
  const columns = prepared.table.columns.map(
    (column): Column =>
      "codes" in column
        ? { ...column, codes: rows.map((row) => column.codes[row]) }
        : { ...column, values: gather(column.values, rows) },
  );
  const table = { ...prepared.table, rows: rows.length, columns };
  return (await predictAsCsv(request.tree, table, signal)).csv;
}

export interface PredictedFile {
  csv: Blob;
  rows: number;
  warnings: string[];
}

/** Reads a second file with the tree's own types, and gives it back with predictions and probabilities. */
export async function predictFile(
  _: Prepared,
  { tree, file }: { tree: Tree; file: Blob },
  { signal }: FitContext,
): Promise<PredictedFile> {
  const table = await readTable(file, { like: tree, signal });
  const predicted = await predictAsCsv(tree, table, signal);
  return { ...predicted, warnings: [...table.warnings, ...predicted.warnings] };
}

async function predictAsCsv(tree: Tree, table: Table, signal?: AbortSignal): Promise<PredictedFile> {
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
