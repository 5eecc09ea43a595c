import { Pacer } from "../../core/pacer.ts";
import { findName } from "../find-column.ts";
import type { Cells, Column, ColumnSchema, Table } from "../table.ts";
import { columnWarnings } from "../wording.ts";
import { openSource, type TableInput } from "./bytes/source.ts";
import { collect } from "./columns/collect.ts";
import type { Collector } from "./columns/collector.ts";
import { typeColumns } from "./columns/type-columns.ts";
import { checkSize, findLayout, type Layout } from "./layout/layout.ts";
import { renamingWarnings, uniqueNames } from "./layout/names.ts";
import type { Records } from "./layout/tokeniser.ts";
import { checkOverrides, type ReadOptions } from "./options.ts";

export type { TableInput } from "./bytes/source.ts";
export type { ReadOptions, ReadOverrides } from "./options.ts";

/** The share of the progress bar that goes to reading rows. The rest is for typing the columns. */
const ROWS_SHARE = 0.95;

/**
 * Reads delimited text, gzipped or not, into typed columns. The encoding, dialect, header and types are found from
 * the data unless `options` gives them, and `warnings` reports each guess. Throws `InputError` for anything else.
 */
export async function readTable(input: TableInput, options: ReadOptions = {}): Promise<Table> {
  return (await readFile(input, options)).table;
}

/** A table, and the way back to the file that it came from. */
export interface ReadFile {
  table: Table;
  /** The table's warnings, less those that are only about other columns. */
  warningsAbout(columns: ColumnSchema[]): string[];
  /** These of the table's columns, cell for cell as the file has them. */
  asWritten(columns: Column[]): Cells;
}

export async function readFile(input: TableInput, options: ReadOptions): Promise<ReadFile> {
  const { like, everyRow = like !== undefined, signal, onProgress } = options;
  const overrides = checkOverrides(options);
  const { decimal, dateOrder } = overrides;
  const pacer = new Pacer(signal);
  signal?.throwIfAborted();

  const trained = new Map(
    (like ? [...like.columns, like.target] : []).map((schema) => [schema.name, schema]),
  );
  const source = await openSource(input, pacer);
  if (typeof input === "string") overrides.encoding = "utf-8";
  const layout = await findLayout(source, overrides, [...trained.keys()]);
  await checkSize(layout, pacer);

  const { header, dialect, encoding } = layout;
  const names = uniqueNames(header.names, [...trained.keys()]);
  const types = new Map(overrides.types?.map(([name, type]) => [findName(names, name), type]));
  const { collectors, warnings, reread, respell } = await collect(layout, {
    names,
    knownType: (name) => types.get(name) ?? trained.get(name)?.type,
    everyRow,
    pacer,
    onProgress: (done) => onProgress?.(ROWS_SHARE * done),
  });
  const kept = withoutEmptyEdges(collectors, layout);
  const readings = await typeColumns(kept, {
    knownAbout: (name) => ({
      given: { type: types.get(name), decimal, dateOrder },
      trained: trained.get(name),
    }),
    delimiter: dialect.delimiter,
    respell,
    pacer,
  });
  onProgress?.(1);

  const columns = readings.map(({ column }) => column);
  const warningsAbout = (some: ColumnSchema[]): string[] => {
    const wanted = new Set(some.map(({ name }) => name));
    const named = header.line ? names.map((name, place) => ({ name, written: header.names[place] })) : [];
    const noted = readings.filter(({ column }) => wanted.has(column.name));
    return [
      ...layout.warnings,
      ...renamingWarnings(named.filter(({ name }) => wanted.has(name))),
      ...warnings,
      ...columnWarnings(
        noted.flatMap(({ column, notes }) => notes.map((note) => [column.name, note] as const)),
      ),
    ];
  };
  const asWritten = (some: Column[]): Cells => {
    const places = some.map(({ name }) => names.indexOf(name));
    const written = uniqueNames(header.names);
    return { names: places.map((place) => written[place]), batches: cellsAt(places, reread()) };
  };
  const { delimiter, quote } = dialect;
  const table = { rows: collectors[0].rows, columns, encoding, delimiter, quote, headerLine: header.line };
  return { table: { ...table, warnings: warningsAbout(columns) }, warningsAbout, asWritten };
}

async function* cellsAt(places: number[], batches: AsyncIterable<Records>): AsyncGenerator<string[][]> {
  // The tokeniser ends a row at its line feed, and leaves any carriage return in the last cell.
  for await (const { cells } of batches)
    yield cells.map((row) => places.map((place) => row[place].replace(/\r$/, "")));
}

/** Delimiters at the ends of every line, or a sheet's unused margin, make columns with neither name nor cells. */
function withoutEmptyEdges(collectors: Collector[], { header }: Layout): Collector[] {
  const isUsed = collectors.map(
    ({ parsed, spellings }, index) => header.names[index] !== "" || parsed > 0 || spellings.some(Boolean),
  );
  return isUsed.includes(true)
    ? collectors.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1)
    : collectors;
}
