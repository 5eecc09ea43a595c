import { type DecodedArray, parquetMetadata, parquetScan, parquetSchema } from "hyparquet";
import { InputError, messageOf } from "../../../core/input-error.ts";
import { byteCounter, checkCells, checkColumns } from "../../limits.ts";
import { cellText } from "../../summary.ts";
import type { FormerColumn } from "../../table.ts";
import { quotedList } from "../../wording.ts";
import { type ByteSource, bytesOf } from "../bytes/source.ts";
import { Collector } from "../columns/collector.ts";
import type { Reading } from "../columns/reading.ts";
import { typeColumns } from "../columns/type-columns.ts";
import { type Contents, idleWarnings, type ReadRequest } from "../contents.ts";
import { shortenFloats } from "./floats.ts";
import { notesOf } from "./notes.ts";
import { COMPRESSORS, checkPages, dictionaryOf, encrypted } from "./pages.ts";
import { isBinary, isFlat, PARSERS, type Stored, storedAs, textOf, withBareDecimals } from "./types.ts";

const BATCH_ROWS = 4096;
const NUMBER = { type: "number" } as const;
/** What pandas calls an index without a name. It only numbers the rows of some earlier table. */
const UNNAMED_INDEX = /^__index_level_\d+__$/;
/** Longer bytes, such as pictures, were never a category. */
const LONGEST_KEY = 64;

/** Numbers, dates and times keep their types, and text is judged as in a CSV file. */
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
  const notesAbout = notesOf(metadata);
  const stored = fields.filter(isFlat).map(({ element }) => storedAs(element, notesAbout(element.name)));
  if (stored.length === 0) throw noColumns();
  const rows = Number(metadata.num_rows);
  checkColumns(stored.length);
  checkCells(rows, stored.length);
  const columns = stored.map(({ written }) => written);
  checkPages(file, metadata, new Set(columns));
  const plans = request.plan(columns);
  const options = { columns, parsers: PARSERS, compressors: COMPRESSORS, utf8: false };
  const open = () => parquetScan({ file, metadata: withBareDecimals(metadata), ...options });

  const scan = await open();
  const countText = byteCounter();
  const typed: Reading[] = [];
  const spelled: Collector[] = [];
  const former: FormerColumn[] = [];
  const leftOut = fields.filter((field) => !isFlat(field)).map(({ element }) => element.name);
  for (const plan of plans) {
    const { name, place } = plan;
    const own = stored[place];
    const { written: column, schema, isCategory, isOrdered } = own;
    const parts: DecodedArray[] = [];
    for (const range of scan.ranges) {
      parts.push(await scan.readColumn({ column, ...range }));
      if (pacer.due) await pacer.pause();
    }
    if (own.former) former.push({ name, schema: NUMBER, cells: numbersOf(parts, rows, own.former) ?? [] });
    const values = schema && (plan.type ?? schema.type) === schema.type && numbersOf(parts, rows, own.value);
    if (schema && values) {
      if (own.bits) {
        former.push({ name, schema: NUMBER, cells: new Float32Array(values) });
        shortenFloats(values, own.bits);
      }
      const missingAs = values.includes(Number.NaN) ? [""] : [];
      typed.push({ plan, column: { name, ...schema, values, missingAs }, notes: [] });
    } else if (!schema && parts.some((part) => part.some(isBinary))) {
      leftOut.push(column);
      const cells = parts.flatMap((part) =>
        Array.from(part, (raw) => textOf(raw?.subarray(0, LONGEST_KEY), own)),
      );
      former.push({ name, schema: { type: "category" }, cells });
    } else {
      const cells = new Collector(plan, rows, true);
      const order = isOrdered ? dictionaryOf(file, metadata, column).map((raw) => textOf(raw, own)) : [];
      // Whole numbers come here when they are too long for a double, and then they are codes.
      cells.storedAsText = { isCategory: isCategory || Boolean(schema), ...(order.length > 0 && { order }) };
      for (const batch of batchesOf(parts, own)) {
        // A dictionary lets a small file repeat any amount of text.
        for (const [text] of batch) countText(text.length);
        cells.add({ cells: batch, lines: batch.map((_, row) => cells.rows + row + 1) }, 0);
      }
      spelled.push(cells);
    }
    onProgress((place + 1) / (plans.length + 1));
  }

  // pandas stores its index last, where the target is looked for, but shows it first.
  const rank = ({ plan: { place } }: Reading): number =>
    stored[place].isIndex ? place - plans.length : place;
  const all = [...typed, ...(await typeColumns(spelled, ",", pacer))].sort((a, b) => rank(a) - rank(b));
  const isRowLabel = ({ plan }: Reading): boolean => UNNAMED_INDEX.test(plan.written);
  if (all.every(isRowLabel)) throw noColumns();
  for (const { column } of all.filter(isRowLabel)) {
    const cells =
      "values" in column ? column.values : Array.from(column.codes, (_, row) => cellText(column, row));
    former.push({ name: column.name, schema: { type: column.type }, cells });
  }
  return {
    about: {
      format: "parquet",
      rows,
      encoding: "utf-8",
      delimiter: "",
      quote: "",
      headerLine: 1,
      ...(former.length > 0 && { former }),
    },
    columns: all.filter((reading) => !isRowLabel(reading)),
    warnings: [
      ...(leftOut.length > 0
        ? [`Left out ${quotedList(leftOut, 12)}: a tree cannot use nested or binary values.`]
        : []),
      ...(all.some(isRowLabel)
        ? ["Left out pandas' index, which has no name. Name it to use it as a column."]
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

function noColumns(): InputError {
  return new InputError("The Parquet file has only nested or binary columns. Flatten it first.");
}

/** Undefined if a whole number would lose digits, as a long identifier does. */
function numbersOf(
  parts: DecodedArray[],
  rows: number,
  valueOfCell: Stored["value"],
): Float64Array | undefined {
  const values = new Float64Array(rows);
  let row = 0;
  for (const part of parts) {
    if (
      !valueOfCell &&
      (part instanceof Float64Array || part instanceof Float32Array || part instanceof Int32Array)
    ) {
      values.set(part, row);
      row += part.length;
      continue;
    }
    for (let index = 0; index < part.length; index++) {
      const raw = part[index];
      const value = raw === null || raw === undefined ? Number.NaN : valueOfCell ? valueOfCell(raw) : raw;
      const number = typeof value === "number" ? value : Number(value);
      if (typeof value === "bigint" && !Number.isSafeInteger(number)) return undefined;
      values[row++] = number;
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
