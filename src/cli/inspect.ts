import { basename } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/input-error.ts";
import { printable } from "../export/quote.ts";
import { describeGuesses } from "../study/problem/guesses.ts";
import { previewTable } from "../study/problem/preview.ts";
import { describeProblem } from "../study/problem/problem.ts";
import { configureRequest, prepareRequest, type StudyRequest } from "../study/problem/request.ts";
import { SETTINGS } from "../study/problem/settings.ts";
import { AS_FLAG } from "../study/problem/spelling.ts";
import type { Target } from "../table/dataset.ts";
import { filterOf, withFormulas } from "../table/formula/derive.ts";
import { targetOf } from "../table/infer/target.ts";
import { type ColumnSummary, summarise } from "../table/summary.ts";
import type { Table } from "../table/table.ts";
import { describeLevels } from "../tree/describe.ts";
import { countOf, formatCount, formatValue } from "../tree/format.ts";
import { readTableFile } from "./files.ts";
import { addSettingFlags, type FitFlags, requestOf, withColumnsOf } from "./fit-flags.ts";
import { addReadFlags, overridesOf } from "./read-flags.ts";
import { aligned, print, warn } from "./terminal.ts";

const LABELS_SHOWN = 5;
const CLASSES_SHOWN = 20;
const FLAGS = SETTINGS.filter(({ option }) =>
  ["target", "task", "weight", "count", "where", "derive", "include", "exclude"].includes(option),
);

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("show how a file is read: its dialect, its columns and every guess")
    .argument("<file>", "a CSV, Excel or Parquet file, or - for standard input");
  addReadFlags(addSettingFlags(command, FLAGS).option("--json", "print JSON")).action(inspect);
}

async function inspect(file: string, flags: FitFlags): Promise<void> {
  const read = await readTableFile(file, overridesOf(flags));
  const request = withColumnsOf(read, requestOf(flags));
  configureRequest(request); // A bad flag is an error, unlike a table that is of no use.
  const table = withFormulas(read, request.derive);
  if (request.where) filterOf(table, request.where);
  const { target } = previewTable(read, basename(file), request);
  const { labels, warnings } = tryTraining(read, table, request, target, basename(file));
  const classes = labels?.task === "classification" ? labels.classes : undefined;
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
    : (labels?.task ?? "no use for training");
  const listing = aligned([["column", "type", "missing", "values"], ...columns]);
  await print(`${size}; ${dialect}\n\n${listing}\n${printable(`Target "${target}": ${outcome}`)}\n`);
}

/** A file that is no use for training can still be inspected, so here a refusal is only a warning. */
function tryTraining(
  file: Table,
  table: Table,
  request: StudyRequest,
  target: string,
  fileName: string,
): { labels?: Target; warnings: string[] } {
  let labels: Target | undefined;
  try {
    labels = targetOf(table, { ...request, target }).target;
    const study = describeProblem(
      prepareRequest(file, { ...request, testShare: 0, goal: "accuracy" }, fileName),
    );
    return {
      labels,
      warnings: [...study.warnings, ...describeGuesses(request, study, table.columns, AS_FLAG)],
    };
  } catch (error) {
    if (error instanceof InputError) return { labels, warnings: [...table.warnings, error.message] };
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
