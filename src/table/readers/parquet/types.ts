import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { valueText } from "../../summary.ts";
import type { NumberColumn } from "../../table.ts";
import { DAY_MS } from "../../values/date.ts";
import { clockIn } from "../../values/zone.ts";
import { shortenFloats } from "./floats.ts";
import type { ColumnNotes } from "./notes.ts";
import { periodStarts } from "./periods.ts";

const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
export const PARSERS = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (micros: bigint) => Math.round(Number(micros) / 1e3),
  timestampFromNanoseconds: (nanos: bigint) => Math.round(Number(nanos / 1000n) / 1e3),
  dateFromDays: (days: number) => days * DAY_MS,
};

/** A cell as the library gives it. */
export type Raw = number | bigint | boolean | string | Uint8Array | null | undefined;

/** How a column is stored. Without a schema, it holds text, bytes or booleans. */
export interface Stored extends ColumnNotes {
  written: string;
  schema?: Omit<NumberColumn, "name" | "values">;
  /** A cell's value, where that is not simply its number. A `bigint` is a whole number that may be too long for a double. */
  value?(raw: number | bigint | Uint8Array): number | bigint;
  /** Of a float that is narrower than a double. */
  bits?: 16 | 32;
  /** The plain number that earlier releases took a cell for, where that is not its value. */
  former?(raw: number | bigint | Uint8Array): number;
}

export function isFlat({ element, children }: SchemaTree): boolean {
  const { type, converted_type: converted, logical_type: logical, repetition_type: repetition } = element;
  const isOpaque = /^(JSON|BSON|INTERVAL|GEOMETRY|GEOGRAPHY)$/.test(logical?.type ?? converted ?? "");
  const isBytes = type === "FIXED_LEN_BYTE_ARRAY" && !logical && !converted;
  return children.length === 0 && repetition !== "REPEATED" && !isOpaque && !isBytes;
}

/** The library would round a wide decimal to a double. Without its annotation, it hands over the digits. */
export function withBareDecimals(metadata: FileMetaData): FileMetaData {
  const bare = (element: SchemaElement): SchemaElement =>
    isWideDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element;
  return { ...metadata, schema: metadata.schema.map(bare) };
}

function isWideDecimal({ converted_type: converted, precision = 0 }: SchemaElement): boolean {
  return converted === "DECIMAL" && precision > 15;
}

export function storedAs(element: SchemaElement, notes: ColumnNotes): Stored {
  return { written: element.name, ...notes, ...meaningOf(element, notes) };
}

function meaningOf(
  element: SchemaElement,
  notes: ColumnNotes,
): Pick<Stored, "schema" | "value" | "former" | "bits"> {
  const { type, converted_type: converted = "" as never, logical_type: logical, scale = 0 } = element;
  const { perSecond, frequency, zone = "UTC" } = notes;
  const kind = logical?.type ?? converted;
  if (kind.startsWith("TIMESTAMP") || kind === "DATE" || type === "INT96") {
    const zoned = logical?.type === "TIMESTAMP" && logical.isAdjustedToUTC;
    return { schema: { type: "date", ...(zoned && { zoned, ...(clockIn(zone) && { zone }) }) } };
  }
  if (kind.startsWith("TIME")) {
    const unit = logical?.type === "TIME" ? logical.unit : kind === "TIME_MILLIS" ? "MILLIS" : "MICROS";
    return { schema: { type: "number", clock: "hh:mm:ss" }, value: (raw) => Number(raw) / PER_SECOND[unit] };
  }
  if (perSecond)
    return {
      schema: { type: "number", clock: "h:mm:ss" },
      value: (raw) => Number(raw) / perSecond,
      former: Number,
    };
  const startOf = frequency && periodStarts(frequency);
  if (startOf) return { schema: { type: "date" }, value: (raw) => startOf(Number(raw)), former: Number };

  const schema = { type: "number" } as const;
  if (isWideDecimal(element)) {
    const one = 10n ** BigInt(scale);
    const value: Stored["value"] = (raw) => {
      const digits = digitsOf(raw);
      return digits % one === 0n ? digits / one : Number(`${digits}e-${scale}`);
    };
    return { schema, value, former: scale > 0 ? (raw) => Number(digitsOf(raw)) / 10 ** scale : undefined };
  }
  if (type === "FLOAT" || kind === "FLOAT16") return { schema, bits: type === "FLOAT" ? 32 : 16 };
  return /^(INT|DOUBLE)/.test(type ?? "") || kind === "DECIMAL" ? { schema } : {};
}

/** Bytes hold a decimal's digits in two's complement, the most significant first. */
function digitsOf(raw: number | bigint | Uint8Array): bigint {
  if (typeof raw !== "object") return BigInt(raw);
  return BigInt.asIntN(
    8 * raw.length,
    raw.reduce((digits, byte) => (digits << 8n) | BigInt(byte), 0n),
  );
}

const decoder = new TextDecoder();

export function textOf(raw: Raw, { schema, value, bits }: Stored): string {
  if (raw === null || raw === undefined) return "";
  if (!schema) return typeof raw === "object" ? decoder.decode(raw) : String(raw);
  if (bits) return valueText(shortenFloats(Float64Array.of(raw as number), bits)[0], schema);
  const number = value ? value(raw as number) : (raw as number | bigint);
  return typeof number === "bigint" ? String(number) : valueText(number, schema);
}

/** Some writers do not mark their text as such, so bytes are binary only if they are no text. */
export function isBinary(raw: Raw): boolean {
  return raw instanceof Uint8Array && /[^\P{Cc}\t\n\r]|\ufffd/u.test(decoder.decode(raw));
}
