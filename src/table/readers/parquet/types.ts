import type { SchemaElement, SchemaTree } from "hyparquet";
import { valueText } from "../../summary.ts";
import type { NumberColumn } from "../../table.ts";
import { DAY_MS } from "../../values/date.ts";

const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };
export const PARSERS = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (micros: bigint) => Math.round(Number(micros) / 1e3),
  timestampFromNanoseconds: (nanos: bigint) => Math.round(Number(nanos / 1000n) / 1e3),
  dateFromDays: (days: number) => days * DAY_MS,
};

/** How a column is stored. Without a schema, it holds text or booleans. */
export interface Stored {
  written: string;
  schema?: Omit<NumberColumn, "name" | "values">;
  /** Stored units in one of Copse's. */
  scale: number;
}

export function isFlat({ element, children }: SchemaTree): boolean {
  const { type, converted_type: converted, logical_type: logical, repetition_type: repetition } = element;
  const isOpaque = /^(JSON|BSON|INTERVAL|GEOMETRY|GEOGRAPHY)$/.test(logical?.type ?? converted ?? "");
  const isBytes = type === "FIXED_LEN_BYTE_ARRAY" && !logical && !converted;
  return children.length === 0 && repetition !== "REPEATED" && !isOpaque && !isBytes;
}

export function storedAs({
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

export function textOf(value: unknown, { schema, scale }: Stored): string {
  if (value === null || value === undefined) return "";
  if (!schema || (typeof value === "bigint" && scale === 1)) return String(value);
  return valueText(Number(value) / scale, schema);
}
