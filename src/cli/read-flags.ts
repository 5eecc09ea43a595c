import { type Command, InvalidArgumentError, Option } from "commander";
import Papa from "papaparse";
import { COLUMN_TYPES, type ReadOverrides, type TypeChoice } from "../table/readers/options.ts";
import { wholeNumber } from "./values.ts";

export interface ReadFlags extends Omit<ReadOverrides, "types" | "orders"> {
  order?: ReadOverrides["orders"];
  type?: ReadOverrides["types"];
}

export function addReadFlags(command: Command): Command {
  return command
    .optionsGroup("Reading the file, in place of a guess:")
    .option("--sheet <name>", "of a workbook (default: the first that holds a table)")
    .option("--encoding <name>", "such as utf-8, windows-1252 or shift_jis")
    .option("--delimiter <character>", 'such as ";", tab or space', (text) => (text === "space" ? " " : text))
    .option("--quote <character>", "the mark around a cell")
    .option("--header-line <n>", "the line of column names, counting from 1; 0 if there is none", wholeNumber)
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .addOption(new Option("--date-order <order>", "of day, month and year").choices(["dmy", "mdy", "ymd"]))
    .option("--first-year <year>", "the earliest that a two-digit year can mean, such as 1900", wholeNumber)
    .option("--every-row", "keep rows that look like totals, or have only missing values")
    .option("--no-missing-words", "keep labels such as N/A, and numbers such as -999")
    .option("--type <column=type>", `${COLUMN_TYPES.join(", ")}; repeat for more columns`, columnType)
    .option(
      "--order <column=labels>",
      "a category's labels from least to most, such as size=S,M,L",
      columnOrder,
    );
}

/** The reader picks its own options, so a command's other flags do no harm. */
export function overridesOf(flags: ReadFlags): ReadOverrides {
  return { ...flags, types: flags.type, orders: flags.order };
}

function columnType(text: string, earlier: [string, TypeChoice][] = []): [string, TypeChoice][] {
  const type = COLUMN_TYPES.find((candidate) => text.endsWith(`=${candidate}`));
  if (!type)
    throw new InvalidArgumentError(`Give COLUMN=TYPE, where TYPE is one of ${COLUMN_TYPES.join(", ")}.`);
  return [...earlier, [text.slice(0, text.lastIndexOf("=")), type]];
}

function columnOrder(text: string, earlier: [string, string[]][] = []): [string, string[]][] {
  const [, quoted, plain, list] = /^(?:"((?:[^"]|"")+)"|(.+?))=(.+)$/s.exec(text) ?? [];
  if (!list)
    throw new InvalidArgumentError(
      "Give COLUMN=LABELS, with commas between the labels and quotes around any that has one.",
    );
  const name = plain ?? quoted.replaceAll('""', '"');
  return [...earlier, [name, Papa.parse<string[]>(list, { delimiter: "," }).data[0]]];
}
