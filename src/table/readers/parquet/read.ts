import { type DecodedArray, parquetMetadata, parquetScan, parquetSchema } from "hyparquet";
import { InputError, messageOf } from "../../../core/input-error.ts";
import { byteCounter, checkCells, checkColumns } from "../../limits.ts";
import { quotedList } from "../../wording.ts";
import { type ByteSource, bytesOf } from "../bytes/source.ts";
import { Collector } from "../columns/collector.ts";
import type { Reading } from "../columns/reading.ts";
import { typeColumns } from "../columns/type-columns.ts";
import { type Contents, idleWarnings, type ReadRequest } from "../contents.ts";
import { COMPRESSORS, checkPages, encrypted } from "./pages.ts";
import { isFlat, PARSERS, type Stored, storedAs, textOf } from "./types.ts";

const BATCH_ROWS = 4096;

/** Numbers, dates and times keep their types. Text is judged as in a CSV file, but digits stored as text stay labels. */
export async function readParquet(source: ByteSource, request: ReadRequest): Promise<Contents> {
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

async function readColumns(file: ArrayBuffer, request: ReadRequest): Promise<Contents> {
  const { overrides, pacer, onProgress } = request;
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children;
  const stored = fields.filter(isFlat).map(({ element }) => storedAs(element));
  if (stored.length === 0)
    throw new InputError("The Parquet file has only nested columns. Flatten it first.");
  const rows = Number(metadata.num_rows);
  checkColumns(stored.length);
  checkCells(rows, stored.length);
  const columns = stored.map(({ written }) => written);
  checkPages(file, metadata, new Set(columns));
  const plans = request.plan(columns);
  const open = () => parquetScan({ file, metadata, columns, parsers: PARSERS, compressors: COMPRESSORS });

  const scan = await open();
  const countText = byteCounter();
  const typed: Reading[] = [];
  const spelled: Collector[] = [];
  for (const plan of plans) {
    const { name, place } = plan;
    const { written: column, schema, scale } = stored[place];
    const parts: DecodedArray[] = [];
    for (const range of scan.ranges) {
      parts.push(await scan.readColumn({ column, ...range }));
      if (pacer.due) await pacer.pause();
    }
    const isAsStored = schema && (plan.type ?? schema.type) === schema.type;
    const values = isAsStored ? numbersOf(parts, rows, scale) : undefined;
    if (schema && values) {
      const missingAs = values.includes(Number.NaN) ? [""] : [];
      typed.push({ plan, column: { name, ...schema, values, missingAs }, notes: [] });
    } else {
      const cells = new Collector(plan, rows, true);
      cells.isStoredAsText = true;
      for (const batch of batchesOf(parts, stored[place])) {
        // A dictionary lets a small file repeat any amount of text.
        for (const [text] of batch) countText(text.length);
        cells.add({ cells: batch, lines: batch.map((_, row) => cells.rows + row + 1) }, 0);
      }
      spelled.push(cells);
    }
    onProgress((place + 1) / (plans.length + 1));
  }

  const judged = await typeColumns(spelled, ",", pacer);
  const nested = fields.filter((field) => !isFlat(field)).map(({ element }) => element.name);
  return {
    about: { format: "parquet", rows, encoding: "utf-8", delimiter: "", quote: "", headerLine: 1 },
    columns: [...typed, ...judged].sort((a, b) => a.plan.place - b.plan.place),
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
  return values;
}

function* batchesOf(parts: DecodedArray[], stored: Stored): Generator<string[][]> {
  for (const part of parts) {
    for (let start = 0; start < part.length; start += BATCH_ROWS) {
      yield Array.from(part.slice(start, start + BATCH_ROWS), (value) => [textOf(value, stored)]);
    }
  }
}
