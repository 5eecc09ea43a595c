import { basename } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/input-error.ts";
import { printable } from "../export/quote.ts";
import type { Task } from "../table/dataset.ts";
import { targetHints } from "../table/infer/likely-target.ts";
import { type ColumnSummary, summarise } from "../table/summary.ts";
import type { Table } from "../table/table.ts";
import { type DatasetOptions, targetOf, toDataset } from "../table/training.ts";
import { describeLevels } from "../tree/describe.ts";
import { countOf, formatCount, formatValue } from "../tree/format.ts";
import { readTableFile } from "./files.ts";
import {
  addReadFlags,
  addTargetFlags,
  datasetOptionsOf,
  overridesOf,
  type ReadFlags,
} from "./table-flags.ts";
import { aligned, print, warn } from "./terminal.ts";

const LABELS_SHOWN = 5;
const CLASSES_SHOWN = 20;

interface InspectFlags extends ReadFlags, DatasetOptions {
  json?: boolean;
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("show how a file is read: its dialect, its columns and every guess")
    .argument("<file>", "a CSV, Excel or Parquet file, or - for standard input");
  addReadFlags(addTargetFlags(command).option("--json", "print JSON")).action(inspect);
}

async function inspect(file: string, flags: InspectFlags): Promise<void> {
  const table = await readTableFile(file, overridesOf(flags));
  const options = datasetOptionsOf(flags, table);
  const { target } = options;
  const { task, classes, ...training } = tryTraining(table, options);
  const warnings = [
    ...table.warnings,
    ...(flags.target === undefined ? targetHints(table, basename(file)) : []),
    ...training.warnings,
  ];
  const summaries = summarise(table);
  const { rows, delimiter, quote, encoding, format, sheet, sheets } = table;

  if (flags.json) {
    const columns = summaries.map(({ name, type, missing, min, max }) => ({ name, type, missing, min, max }));
    const report = {
      rows,
      sheet,
      sheets,
      delimiter,
      quote,
      encoding,
      warnings,
      target,
      classes,
      columns,
    };
    return print(`${JSON.stringify(report, null, 2)}\n`);
  }
  warn(warnings);
  const size = `${countOf(rows, "row")} and ${countOf(summaries.length, "column")}`;
  const dialect = {
    csv: `${encoding}, delimiter ${JSON.stringify(delimiter)}, quote ${quote}`,
    xlsx: printable(`sheet "${sheet}"`),
    parquet: "Parquet",
  }[format ?? "csv"];
  const columns = summaries.map((column) => [
    column.name,
    column.type,
    formatCount(column.missing),
    valuesOf(column),
  ]);
  const outcome = classes?.length
    ? `${countOf(classes.length, "class", "classes")} (${describeLevels(classes, CLASSES_SHOWN)})`
    : task === "regression"
      ? task
      : "no use for training";
  const listing = aligned([["column", "type", "missing", "values"], ...columns]);
  await print(`${size}; ${dialect}\n\n${listing}\n${printable(`Target "${target}": ${outcome}`)}\n`);
}

/** A file that is no use for training can still be inspected, so here a refusal is only a warning. */
function tryTraining(
  table: Table,
  options: DatasetOptions,
): { task?: Task; classes?: string[]; warnings: string[] } {
  let about = {};
  try {
    const { target } = targetOf(table, options);
    about = { task: target.task, ...(target.task === "classification" && { classes: target.classes }) };
    return { ...about, warnings: toDataset(table, options).warnings };
  } catch (error) {
    if (error instanceof InputError) return { ...about, warnings: [error.message] };
    throw error;
  }
}

function valuesOf({ type, clock, min, max, distinct, commonest = [] }: ColumnSummary): string {
  if (min !== undefined && max !== undefined)
    return `${formatValue(min, { type, clock })} to ${formatValue(max, { type, clock })}`;
  if (!distinct) return "";
  if (type === "text") return `${formatCount(distinct)} different`;
  const more = distinct > LABELS_SHOWN ? ` and ${formatCount(distinct - LABELS_SHOWN)} more` : "";
  return commonest.slice(0, LABELS_SHOWN).join(", ") + more;
}
