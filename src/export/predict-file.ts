import { InputError } from "../core/input-error.ts";
import { type ReadOptions, readFile, type TableInput } from "../table/readers/read.ts";
import type { Column, Table } from "../table/table.ts";
import { neededFileColumns, type Predictor } from "../tree/ensemble.ts";
import { predictTable } from "../tree/predict.ts";
import { type CsvOptions, predictionsCsv } from "./predictions.ts";

export interface PredictFileOptions extends Omit<ReadOptions, "like" | "everyRow">, Omit<CsvOptions, "rows"> {
  /** Picks the file's columns that are to come back. */
  keep(table: Table): Column[];
}

export interface PredictedFile {
  csv: AsyncIterable<string>;
  rows: number;
  /** What bears most on the predictions comes first. */
  warnings: string[];
}

/** One row of CSV for each of the file's rows: its prediction, and then its own cells as they were written. */
export async function predictFile(
  predictor: Predictor,
  input: TableInput,
  { keep, raw, details, ...options }: PredictFileOptions,
): Promise<PredictedFile> {
  if (details && "trees" in predictor)
    throw new InputError(
      "An ensemble has no one leaf for a row. Leave out --details, or predict with one of its trees.",
    );
  const { table, warningsAbout, asWritten } = await readFile(input, { ...options, like: predictor });
  const kept = keep(table);
  const predictions = predictTable(predictor, table);
  return {
    csv: predictionsCsv(predictions, kept.length > 0 ? asWritten(kept) : undefined, { raw, details }),
    rows: table.rows,
    // The other columns come back untouched, so how they were read is of no consequence.
    warnings: [...predictions.warnings, ...warningsAbout(neededFileColumns(predictor))],
  };
}
