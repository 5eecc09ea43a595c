import {
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  parquetMetadata,
  parquetScan,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
  snappyUncompress,
} from "hyparquet";
import {
  decompressBrotli,
  decompressGzip,
  decompressLz4,
  decompressLz4Raw,
  decompressZstd,
} from "hyparquet-compressors";
import { InputError, messageOf } from "../../core/input-error.ts";
import { byteCounter, checkBytes, checkCells, checkColumns } from "../limits.ts";
import { valueText } from "../summary.ts";
import type { NumberColumn } from "../table.ts";
import { DAY_MS } from "../values/date.ts";
import { quotedList } from "../wording.ts";
import { bytesOf, type Source } from "./bytes/source.ts";
import { Collector } from "./columns/collector.ts";
import { typeColumns } from "./columns/type-columns.ts";
import { type Contents, idleWarnings, type Request } from "./contents.ts";
import { uniqueNames } from "./layout/names.ts";

const BATCH_ROWS = 4096;
const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
const PARSERS = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (micros: bigint) => Math.round(Number(micros) / 1e3),
  timestampFromNanoseconds: (nanos: bigint) => Math.round(Number(nanos / 1000n) / 1e3),
  dateFromDays: (days: number) => days * DAY_MS,
};

/** How a column is stored. Without a schema, it holds text or booleans. */
interface Stored {
  written: string;
  schema?: Omit<NumberColumn, "name" | "values">;
  /** Stored units in one of Copse's. */
  scale: number;
}

/** Numbers, dates and times keep their types. Text is judged as in a CSV file, but digits stored as text stay labels. */
export async function readParquet(source: Source, request: Request): Promise<Contents> {
  const bytes = await bytesOf(source);
  if (String.fromCharCode(...bytes.subarray(-4)) === "PARE") throw encrypted();
  try {
    return await readColumns(bytes.buffer as ArrayBuffer, request);
  } catch (cause) {
    if (cause instanceof InputError || request.pacer.signal?.aborted) throw cause;
    const advice = "Download it again, or write it afresh.";
    throw new InputError(`The Parquet file is damaged or cut short (${messageOf(cause)}). ${advice}`, {
      cause,
    });
  }
}

const encrypted = (): InputError =>
  new InputError("The Parquet file is encrypted. Write it again without encryption.");

async function readColumns(file: ArrayBuffer, request: Request): Promise<Contents> {
  const { overrides, expected, pacer, onProgress } = request;
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children;
  const stored = fields.filter(isFlat).map(({ element }) => storedAs(element));
  const rows = checkSize(metadata, stored);
  const names = uniqueNames(
    stored.map(({ written }) => written),
    expected,
  );
  const knownAbout = request.guideFor(names);
  const open = (): ReturnType<typeof parquetScan> =>
    parquetScan({
      file,
      metadata,
      columns: stored.map(({ written }) => written),
      parsers: PARSERS,
      compressors: limitedCompressors(),
    });

  const scan = await open();
  const countText = byteCounter();
  const typed: NumberColumn[] = [];
  const spelled: Collector[] = [];
  for (const [place, name] of names.entries()) {
    const { written: column, schema, scale } = stored[place];
    const parts: DecodedArray[] = [];
    for (const range of scan.ranges) {
      parts.push(await scan.readColumn({ column, ...range }));
      if (pacer.due) await pacer.pause();
    }
    const { given, trained } = knownAbout(name);
    const isAsStored = schema && (given.type ?? trained?.type ?? schema.type) === schema.type;
    const values = isAsStored ? numbersOf(parts, rows, scale) : undefined;
    if (schema && values)
      typed.push({ name, ...schema, values, missingAs: values.includes(Number.NaN) ? [""] : [] });
    else {
      const cells = new Collector(name, rows, "text");
      cells.isStoredAsText = true;
      for (const batch of batchesOf(parts, stored[place])) {
        // A dictionary lets a small file repeat any amount of text.
        for (const [text] of batch) countText(text.length);
        cells.add({ cells: batch, lines: batch.map((_, row) => cells.rows + row + 1) }, 0);
      }
      spelled.push(cells);
    }
    onProgress((place + 1) / (names.length + 1));
  }

  const judged = await typeColumns(spelled, {
    knownAbout,
    delimiter: ",",
    respell: async (same) => same,
    pacer,
  });
  const readings = new Map(
    [...typed.map((column) => ({ column, notes: [] })), ...judged].map((each) => [each.column.name, each]),
  );
  const nested = fields.filter((field) => !isFlat(field)).map(({ element }) => element.name);
  return {
    about: { format: "parquet", rows, encoding: "utf-8", delimiter: "", quote: "", headerLine: 1 },
    columns: names.flatMap((name, place) => {
      const reading = readings.get(name);
      return reading ? { ...reading, place, written: stored[place].written } : [];
    }),
    warnings: [
      ...(nested.length > 0
        ? [`Left out ${quotedList(nested, 12)}: a tree cannot use nested or binary values.`]
        : []),
      ...idleWarnings(overrides, ["encoding", "delimiter", "quote", "headerLine", "sheet"], "a Parquet file"),
    ],
    async *reread(places) {
      const again = await open();
      for (const range of again.ranges) {
        const parts = await Promise.all(
          places.map((place) => again.readColumn({ column: stored[place].written, ...range })),
        );
        for (let row = 0; row < range.rowEnd - range.rowStart; row++) {
          yield [places.map((place, index) => textOf(parts[index][row], stored[place]))];
        }
      }
    },
  };
}

function isFlat({ element, children }: SchemaTree): boolean {
  const { type, converted_type: converted, logical_type: logical, repetition_type: repetition } = element;
  const isOpaque = /^(JSON|BSON|INTERVAL|GEOMETRY|GEOGRAPHY)$/.test(logical?.type ?? converted ?? "");
  const isBytes = type === "FIXED_LEN_BYTE_ARRAY" && !logical && !converted;
  return children.length === 0 && repetition !== "REPEATED" && !isOpaque && !isBytes;
}

function storedAs({
  name: written,
  type,
  converted_type: converted = "" as never,
  logical_type: logical,
}: SchemaElement): Stored {
  const kind = logical?.type ?? converted;
  if (kind.startsWith("TIMESTAMP") || kind === "DATE" || type === "INT96") {
    const zoned = logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC;
    return { written, scale: 1, schema: { type: "date", ...(zoned && { zoned }) } };
  }
  if (kind.startsWith("TIME")) {
    const unit = logical?.type === "TIME" ? logical.unit : kind === "TIME_MILLIS" ? "MILLIS" : "MICROS";
    return { written, scale: PER_SECOND[unit], schema: { type: "number", clock: "hh:mm:ss" } };
  }
  const isNumber = /^(INT|FLOAT|DOUBLE)/.test(type ?? "") || kind === "DECIMAL" || kind === "FLOAT16";
  return { written, scale: 1, schema: isNumber ? { type: "number" } : undefined };
}

/** Gives the number of rows, unless the file's own account of itself is past a limit. */
function checkSize({ num_rows: rows, row_groups: groups }: FileMetaData, stored: Stored[]): number {
  if (stored.length === 0)
    throw new InputError("The Parquet file has only nested columns. Flatten it first.");
  checkColumns(stored.length);
  checkCells(
    Math.max(
      Number(rows),
      groups.reduce((sum, group) => sum + Number(group.num_rows), 0),
    ),
    stored.length,
  );
  const names = new Set(stored.map(({ written }) => written));
  const chunks = groups.flatMap(({ columns }) => columns);
  if (chunks.some((chunk) => chunk.crypto_metadata)) throw encrypted();
  const sizes = chunks.map(({ meta_data: about }) =>
    names.has(about?.path_in_schema[0] ?? "") ? about?.total_uncompressed_size : 0,
  );
  checkBytes(sizes.reduce((sum: number, size) => sum + Number(size), 0));
  return Number(rows);
}

/** Each page says again what it unpacks to, and is held to that. None needs WebAssembly, which a page may forbid. */
function limitedCompressors(): Compressors {
  const codecs: Required<Omit<Compressors, "UNCOMPRESSED" | "LZO">> = {
    SNAPPY(input, length) {
      const output = new Uint8Array(length);
      snappyUncompress(input, output);
      return output;
    },
    ZSTD: (input, length) => decompressZstd(input, new Uint8Array(length)),
    GZIP: decompressGzip,
    BROTLI: decompressBrotli,
    LZ4: decompressLz4,
    LZ4_RAW: decompressLz4Raw,
  };
  const countBytes = byteCounter();
  return Object.fromEntries(
    Object.entries(codecs).map(([codec, decompress]) => [
      codec,
      (input: Uint8Array, length: number) => {
        countBytes(length);
        return decompress(input, length);
      },
    ]),
  );
}

/** Undefined if a whole number would lose digits, as a long identifier does. */
function numbersOf(parts: DecodedArray[], rows: number, scale: number): Float64Array | undefined {
  const values = new Float64Array(rows);
  let row = 0;
  for (const part of parts) {
    for (let index = 0; index < part.length; index++) {
      const value = part[index];
      const number = typeof value === "number" ? value : Number(value ?? Number.NaN);
      if (typeof value === "bigint" && !Number.isSafeInteger(number)) return undefined;
      values[row++] = number / scale;
    }
  }
  if (row !== rows) throw new Error("a column has too few or too many rows");
  return values;
}

function* batchesOf(parts: DecodedArray[], stored: Stored): Generator<string[][]> {
  for (const part of parts) {
    for (let start = 0; start < part.length; start += BATCH_ROWS) {
      yield Array.from(part.slice(start, start + BATCH_ROWS), (value) => [textOf(value, stored)]);
    }
  }
}

function textOf(value: unknown, { schema, scale }: Stored): string {
  if (value === null || value === undefined) return "";
  if (!schema || (typeof value === "bigint" && scale === 1)) return String(value);
  return valueText(Number(value) / scale, schema);
}
