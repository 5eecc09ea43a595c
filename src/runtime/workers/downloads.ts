import { Pacer } from "../../core/pacer.ts";
import { type PredictedFile, predictFile } from "../../export/predict-file.ts";
import { predictionsCsv } from "../../export/predictions.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type NodeSide, tableRowsAt } from "../../study/inspect/examining.ts";
import { type Prepared, tableOf } from "../../study/problem/problem.ts";
import { cellText } from "../../table/summary.ts";
import { predictTable } from "../../tree/predict.ts";
import type { Tree } from "../../tree/tree.ts";

/** The node's rows with every column, each beside the tree's prediction for it. */
export function nodeRowsCsv(prepared: Prepared, request: NodeSide, { signal }: FitContext): Promise<Blob> {
  const rows = tableRowsAt(prepared, request);
  const table = tableOf(prepared, request.side);
  function* batches(): Generator<string[][]> {
    for (const row of rows) yield [table.columns.map((column) => cellText(column, row))];
  }
  const beside = { names: table.columns.map(({ name }) => name), batches: batches() };
  return blobOf(predictionsCsv(predictTable(request.tree, table), beside, { rows }), signal);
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

async function blobOf(csv: AsyncIterable<string>, signal?: AbortSignal): Promise<Blob> {
  const pacer = new Pacer(signal);
  // Without a byte order mark, Excel reads the file in a legacy code page.
  const parts: BlobPart[] = ["\ufeff"];
  for await (const chunk of csv) {
    parts.push(new Blob([chunk]));
    if (pacer.due) await pacer.pause();
  }
  return new Blob(parts, { type: "text/csv" });
}
