import { Pacer } from "../../core/pacer.ts";
import { type PredictedFile, predictFile } from "../../export/predict-file.ts";
import { predictionsCsv } from "../../export/predictions.ts";
import { rankedLines } from "../../export/ranked-list.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type NodeSide, tableRowsAt } from "../../study/inspect/examining.ts";
import { alignedWith } from "../../study/inspect/saved-tree.ts";
import { type Prepared, tableOf } from "../../study/problem/problem.ts";
import { allRows } from "../../table/dataset.ts";
import { readFile } from "../../table/readers/read.ts";
import { cellText } from "../../table/summary.ts";
import type { Cells, Table } from "../../table/table.ts";
import { takeRows } from "../../table/take-rows.ts";
import { neededFileColumns } from "../../tree/ensemble.ts";
import { predictTable } from "../../tree/predict.ts";
import type { Ranking } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";

/** The node's rows with every column, each beside the tree's prediction for it. */
export function nodeRowsCsv(prepared: Prepared, request: NodeSide, { signal }: FitContext): Promise<Blob> {
  const rows = tableRowsAt(prepared, request);
  const table = tableOf(prepared, request.side);
  return blobOf(predictionsCsv(predictTable(request.tree, table), cellsOf(table, rows), { rows }), signal);
}

/** A second file, given back with predictions and probabilities. */
export async function predictedFile(
  _: Prepared,
  { tree, file }: { tree: Tree; file: Blob },
  { signal }: FitContext,
): Promise<Omit<PredictedFile, "csv"> & { csv: Blob }> {
  const predicted = await predictFile(tree, file, { keep: ({ columns }) => columns, signal });
  return { ...predicted, csv: await blobOf(predicted.csv, signal) };
}

/** The open table's rows, or a second file's, riskiest first. */
export async function rankedList(
  prepared: Prepared,
  { tree, ranking, file }: { tree: Tree; ranking: Ranking; file?: Blob },
  { signal }: FitContext,
): Promise<{ csv: Blob; listed: number; rows: number; warnings: string[] }> {
  const read = file && (await readFile(file, { like: tree, signal }));
  const table =
    read?.table ?? takeRows(prepared.table, prepared.framed?.rows ?? allRows(prepared.table.rows));
  const cells = read?.asWritten(table.columns) ?? cellsOf(table, allRows(table.rows));
  const warnings: string[] = [];
  const onWarning = read && ((warning: string) => warnings.push(warning));
  const lines = await rankedLines(alignedWith(prepared, tree), table, cells, { ...ranking, onWarning });
  warnings.push(...(read?.warningsAbout(neededFileColumns(tree)) ?? []));
  return { csv: await blobOf([new Blob(lines)]), listed: lines.length - 1, rows: table.rows, warnings };
}

function cellsOf({ columns }: Table, rows: Int32Array): Cells {
  function* batches(): Generator<string[][]> {
    for (const row of rows) yield [columns.map((column) => cellText(column, row))];
  }
  return { names: columns.map(({ name }) => name), batches: batches() };
}

async function blobOf(csv: AsyncIterable<string> | Blob[], signal?: AbortSignal): Promise<Blob> {
  const pacer = new Pacer(signal);
  // Without a byte order mark, Excel reads the file in a legacy code page.
  const parts: BlobPart[] = ["\ufeff"];
  for await (const chunk of csv) {
    parts.push(new Blob([chunk]));
    if (pacer.due) await pacer.pause();
  }
  return new Blob(parts, { type: "text/csv" });
}
