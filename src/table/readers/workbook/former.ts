// Earlier releases read what a cell stores, and not what it shows. Their trees must still be given those values.
import { bisectLeft, greatest, group } from "d3-array";
import { InputError } from "../../../core/input-error.ts";
import { valueText } from "../../summary.ts";
import type { Column, FormerColumn } from "../../table.ts";
import { DAY_MS } from "../../values/date.ts";
import { openSource } from "../bytes/source.ts";
import type { Contents, ReadRequest } from "../contents.ts";
import { findLayout } from "../layout/layout.ts";
import { uniqueNames } from "../layout/names.ts";
import { asCsv } from "./as-csv.ts";
import { type Format, UNIX_EPOCH } from "./formats.ts";
import { cellOf, type Sheet, type SheetColumn } from "./sheet.ts";
import type { ShownSheet } from "./shown.ts";

const NUMBER = { type: "number" } as const;
const DATE = { type: "date" } as const;
const DURATION = { type: "number", clock: "h:mm:ss" } as const;
/** A column held durations if all its dates lay in the two months after day 0 of either calendar. */
const DAYS_0 = Object.values(UNIX_EPOCH).map((epoch) => -epoch * DAY_MS);
const LONGEST_DURATION = 60 * DAY_MS;
/** A format was a date's only if its fields stood apart: "yyyy-mm-dd", but not "yyyymmdd". */
const DATE_FIELD = /^(ss?|m{1,5}|hh?|[ap]m?|d{1,4}|a{3,5}|yy?|yyyy|ee?|eeee)$/;
/** More than it takes to find a header. */
const TOP_ROWS = 400;

/** How they read one column. */
interface Stored {
  schemaAt(row: number): typeof NUMBER | typeof DATE | typeof DURATION;
  /** Of the number in that row. */
  valueAt(row: number): number;
  /** A plain number, or else the cell's text. */
  cellAt(row: number): number | string;
}

/** The columns that were read otherwise or under another name, for the rows that the table has today. */
export async function formerColumns(
  { original, sheet, csv, date1904 }: ShownSheet,
  { columns, lines = [] }: Contents,
  request: ReadRequest,
): Promise<FormerColumn[]> {
  const epoch = UNIX_EPOCH[date1904 === "1" ? 1904 : 1900];
  const today = new Map(columns.map(({ plan, column }) => [plan.place, column]));
  const names = sheet === original ? [] : await formerNames(original, epoch, request);
  const rows = lines.map((line) => bisectLeft(csv.lines, line));

  return original.columns.flatMap((cells, place): FormerColumn | [] => {
    const column = today.get(place);
    const name = names[place] ?? column?.name;
    if (name === undefined) return [];
    if (sheet === original && !cells.formats.some(isRecasting)) return [];
    const stored = storedReading(cells, epoch);
    if (name !== column?.name) return { name, renamed: column?.name, cells: rows.map(stored.cellAt) };

    const isFilled = (row: number): boolean => cellOf(cells, row) !== cellOf(sheet.columns[place], row);
    const isRecast = (row: number): boolean => isRecasting(cells.formats[row]);
    const isText = (row: number): boolean => row in cells.texts;
    if (rows.some(isRecast) && ("values" in column || !rows.some(isText)))
      return rescaled(column, cells, stored, rows) ?? [];
    const changed: FormerColumn["cells"] = [];
    rows.forEach((row, index) => {
      if (isFilled(row) || isRecast(row)) changed[index] = stored.cellAt(row);
    });
    return changed.length > 0 ? { name, cells: changed } : [];
  });
}

function isRecasting(format?: Format): boolean {
  return format !== undefined && format.kind !== "number" && format.kind !== "amount";
}

/** A column of numbers as a whole, unless it has the same values today. Its texts are read as they always were. */
function rescaled(
  column: Column,
  { numbers, texts }: SheetColumn,
  stored: Stored,
  rows: number[],
): FormerColumn | undefined {
  const numeric = rows.filter((row) => row in numbers);
  const [schema] = greatest(
    group(numeric.slice(0, TOP_ROWS), stored.schemaAt),
    ([, some]) => some.length,
  ) ?? [NUMBER];
  const present = "values" in column ? column.values : undefined;
  const cells = new Float64Array(rows.length).fill(Number.NaN);
  rows.forEach((row, index) => {
    if (row in numbers && stored.schemaAt(row) === schema) cells[index] = stored.valueAt(row);
    else if ((row in numbers || row in texts) && present) cells[index] = present[index];
  });
  if (schema.type === column.type && present?.every((value, index) => Object.is(value, cells[index])))
    return undefined;
  const hasSigns = rows.some((row) => texts[row]?.includes("%"));
  return { name: column.name, schema: hasSigns ? { ...schema, units: ["%"] } : schema, cells };
}

function storedReading({ numbers, texts, formats }: SheetColumn, epoch: number): Stored {
  const dateFormats = new Set([...new Set(formats)].filter((format) => format && wasDate(format)));
  const isDate = (row: number): boolean => dateFormats.has(formats[row]);
  const timeAt = (row: number): number => {
    const time = Math.floor((numbers[row] - epoch) * DAY_MS);
    return time + Number((time + 1) % 1000 === 0);
  };
  const day0 = DAYS_0.find((start) =>
    formats.every(
      (_, row) => !isDate(row) || (timeAt(row) >= start && timeAt(row) < start + LONGEST_DURATION),
    ),
  );
  const schemaAt: Stored["schemaAt"] = (row) => (isDate(row) ? (day0 ? DURATION : DATE) : NUMBER);
  const valueAt = (row: number): number => {
    if (!isDate(row)) return numbers[row];
    return day0 ? (timeAt(row) - day0) / 1000 : timeAt(row);
  };
  const cellAt = (row: number): number | string => {
    if (!isDate(row)) return numbers[row] ?? texts[row] ?? "";
    if (Number.isNaN(new Date(timeAt(row)).getTime())) return "";
    return valueText(valueAt(row), schemaAt(row)).replace(/T(.*)Z/, " $1");
  };
  return { schemaAt, valueAt, cellAt };
}

function wasDate({ id, code, kind }: Format): boolean {
  if (id < 100) return kind === "date" || kind === "time" || kind === "elapsed";
  const bare = code
    .toLowerCase()
    .replace(/\\.|"[^"]*"/g, " ")
    .replace(/(?<=[smhd]\]?)[.,]0{1,3}/g, "")
    .replace(/\[([smhd]{1,2})\]|\[[^\]]*\]/g, "$1");
  return bare
    .split(";")
    .some((section) => section.match(/[a-z0#?%]+/g)?.every((field) => DATE_FIELD.test(field)));
}

/** By place, as the header was read with no cell filled in and no note left out. None if the sheet was refused. */
async function formerNames(original: Sheet, epoch: number, request: ReadRequest): Promise<string[]> {
  const { pacer, expected } = request;
  const top = { ...original, lines: original.lines.slice(0, TOP_ROWS) };
  const spellerFor = (cells: SheetColumn) => {
    const { cellAt } = storedReading(cells, epoch);
    return (_: number, row: number) => String(cellAt(row));
  };
  try {
    const { blob } = await pacer.finish(asCsv(top, spellerFor));
    const { header } = await findLayout(await openSource(blob, pacer), request);
    return uniqueNames(header.names, expected);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
