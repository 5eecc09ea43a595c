import { group } from "d3-array";
import { Pacer } from "../../core/pacer.ts";
import { findName, matchName } from "../find-column.ts";
import { formerColumn } from "../former.ts";
import { fileColumnsOf } from "../formula/inputs.ts";
import type { Cells, Column, ColumnSchema, ColumnType, Table } from "../table.ts";
import { columnWarnings, quoted } from "../wording.ts";
import { binaryKindOf, refusalOf, ZIPPED } from "./bytes/other-formats.ts";
import { type ByteSource, openSource, type TableInput } from "./bytes/source.ts";
import { finishReading } from "./columns/finish.ts";
import type { Contents, ReadRequest } from "./contents.ts";
import { readDelimited } from "./delimited.ts";
import { renamingWarnings, uniqueNames } from "./layout/names.ts";
import { checkOverrides, type ReadOptions } from "./options.ts";

export type { TableInput } from "./bytes/source.ts";
export type { ReadOptions, ReadOverrides } from "./options.ts";

/**
 * Reads delimited text, an Excel workbook or a Parquet file, gzipped or not, into typed columns. Whatever `options`
 * do not give is found from the data, and `warnings` reports each guess. Throws `InputError` for anything else.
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

/** With `isLenient`, a correction to a column that the file lacks is a warning, and not an error. */
export async function readFile(
  input: TableInput,
  options: ReadOptions,
  isLenient = false,
): Promise<ReadFile> {
  const { like, signal, onProgress = () => {} } = options;
  const overrides = checkOverrides({ ...options, everyRow: options.everyRow ?? like !== undefined });
  if (typeof input === "string") overrides.encoding = "utf-8";
  signal?.throwIfAborted();

  const trained = new Map(
    fileColumnsOf(like ? [...like.columns, like.target] : []).map((schema) => [schema.name, schema]),
  );
  const strays = new Set<string>();
  const expected = [...trained.keys()];
  const plan: ReadRequest["plan"] = (written, untrimmed = written) => {
    const names = uniqueNames(written, expected);
    const byName = <T>(pairs: [string, T][] = []): Map<string, T> => {
      if (isLenient) for (const [name] of pairs) if (!matchName(names, name)) strays.add(name);
      return new Map(
        pairs.filter(([name]) => !strays.has(name)).map(([name, value]) => [findName(names, name), value]),
      );
    };
    const [types, orders] = [byName(overrides.types), byName(overrides.orders)];
    const placesOf = group(written.keys(), (place) => untrimmed[place]);
    return names.map((name, place) => {
      const text = untrimmed[place];
      const twins = placesOf.get(text) ?? [];
      const isPlain = text === name && twins.length === 1;
      const header = isPlain
        ? undefined
        : { text, place, repeat: twins.indexOf(place), copies: twins.length };
      const order = orders.get(name) ?? (types.get(name) === "ordered" ? [] : undefined);
      const type = order ? "category" : (types.get(name) as ColumnType | undefined);
      const [given, schema] = [{ ...overrides, type, order }, trained.get(name)];
      return {
        name,
        written: written[place],
        place,
        header,
        given,
        trained: schema,
        type: type ?? schema?.type,
      };
    });
  };
  const pacer = new Pacer(signal);
  const request = { overrides, expected, plan, pacer, onProgress };
  const { about, columns: read, warnings, reread } = await readAny(await openSource(input, pacer), request);
  for (const reading of read) {
    finishReading(reading, about.format);
    // The tree will not be given this reading of the column, so nothing about it is worth a word.
    const { trained: schema } = reading.plan;
    if (schema && formerColumn(about, schema)?.schema) reading.notes = [];
  }
  onProgress(1);

  const chosen = (some: ColumnSchema[]): Contents["columns"] => {
    const byName = new Map(read.map((reading) => [reading.column.name, reading]));
    return some.flatMap(({ name }) => byName.get(name) ?? []);
  };
  const warningsAbout = (some: ColumnSchema[]): string[] => [
    ...warnings,
    ...[...strays].map((name) => `Read this way, the file has no column ${quoted(name)} to correct.`),
    ...renamingWarnings(about.headerLine ? chosen(some).map(({ plan }) => plan) : []),
    ...columnWarnings(
      chosen(some).flatMap(({ column, notes }) => notes.map((note) => [column.name, note] as const)),
    ),
  ];
  const asWritten = (some: Column[]): Cells => ({
    names: uniqueNames(chosen(some).map(({ plan }) => plan.written || plan.name)),
    batches: reread(chosen(some).map(({ plan }) => plan.place)),
  });
  const columns = read.map(({ column }) => column);
  return { table: { ...about, columns, warnings: warningsAbout(columns) }, warningsAbout, asWritten };
}

/** The other formats' readers are fetched only for a file that needs them. */
async function readAny(source: ByteSource, request: ReadRequest): Promise<Contents> {
  const kind = await binaryKindOf(source.start);
  if (kind === undefined) return readDelimited(source, request);
  if (kind === "parquet") return (await import("./parquet/read.ts")).readParquet(source, request);
  if (ZIPPED.includes(kind)) return (await import("./workbook/read.ts")).readWorkbook(source, request);
  throw refusalOf(kind);
}
