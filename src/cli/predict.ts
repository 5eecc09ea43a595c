import type { Command } from "commander";
import { predictFile } from "../export/predict-file.ts";
import { looksLikeFormula } from "../export/predictions.ts";
import type { Column, Table } from "../table/table.ts";
import { readTreeFile, readWith } from "./files.ts";
import { addReadFlags, overridesOf, type ReadFlags } from "./read-flags.ts";
import { print, warn } from "./terminal.ts";
import { columnsNamed, each } from "./values.ts";

interface PredictFlags extends ReadFlags {
  keep?: string[];
  keepAll?: boolean;
  details?: boolean;
  raw?: boolean;
}

export function addPredict(program: Command): void {
  const command = program
    .command("predict")
    .description("print a prediction and class probabilities for each row, as CSV")
    .argument("<tree>", 'a tree or ensemble that "copse fit --out" or the app saved')
    .argument(
      "<file>",
      "a CSV, Excel or Parquet file with the columns that the tree uses, or - for standard input",
    )
    .option("--keep <columns>", "also print these columns of the file, such as an identifier", each)
    .option("--keep-all", "also print every column of the file")
    .option("--details", "also print the number of each row's leaf")
    .option("--raw", "put no apostrophe before text that a spreadsheet would run as a formula");
  addReadFlags(command).action(predict);
}

async function predict(treeFile: string, file: string, flags: PredictFlags): Promise<void> {
  const predictor = await readTreeFile(treeFile);
  const keep = (table: Table): Column[] => {
    const named = columnsNamed(flags.keep, table);
    return flags.keepAll ? table.columns : named;
  };
  const options = { ...overridesOf(flags), keep, raw: flags.raw, details: flags.details };
  const { csv, warnings } = await readWith(file, (blob) => predictFile(predictor, blob, options));

  warn(warnings);
  const formula = !flags.raw && predictor.classes.find(looksLikeFormula);
  if (formula)
    warn([`"${formula}" would run in a spreadsheet, so it gets an apostrophe. --raw leaves that off.`]);
  for await (const chunk of csv) await print(chunk);
}
