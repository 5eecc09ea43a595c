// Instruments and old surveys write -999 or 9999 for "missing".
import type { NumberColumn } from "../../table.ts";
import { listed } from "../../wording.ts";
import type { Reading } from "./reading.ts";

const CODE = /^(-99(\.9+)?|-?(9{3,9}(\.9+|\.25)?|9{2,4}[78]|8{3,5}|7{3,5}))$/;
/** A code is at least this many times as far from 0 as any real value on its side. */
const FAR = 4;

/** Makes the column's codes missing. For a tree, they are the codes that it learned. */
export function readMissingCodes({ plan, column, notes }: Reading): void {
  if (column.type !== "number" || column.clock || plan.given.missingWords === false) return;
  const found = findCodes(column);
  const codes = plan.trained ? (plan.trained.missingCodes ?? []) : found;
  const kept = found.filter((code) => !codes.includes(code));
  if (kept.length > 0) {
    notes.push(
      `kept ${listed(kept.map(String))} as a number, since the tree learned no such code. If it means "missing", empty those cells.`,
    );
  }
  if (codes.length === 0) return;

  const codedRows = new Map<number, number>();
  column.values.forEach((value, row, values) => {
    if (!codes.includes(value)) return;
    codedRows.set(row, value);
    values[row] = Number.NaN;
  });
  if (codedRows.size === 0) return;
  const missingAs = column.missingAs?.length ? column.missingAs : [""];
  Object.assign(column, { missingAs, missingCodes: codes, codedRows });
  notes.push(
    `read ${listed(codes.map(String))}, far from the other values, as missing. Turn off "N/A is missing" to keep it.`,
  );
}

function findCodes({ name, values, units }: NumberColumn): number[] {
  const isCode = (value: number): boolean => CODE.test(String(value));
  if (!rangeOf(values).some(isCode)) return [];
  const codes = [...new Set(values.filter((value) => Math.abs(value) >= 99))].filter(isCode);
  const real = values.filter((value) => Number.isFinite(value) && !codes.includes(value));
  const [least, greatest] = rangeOf(real);
  if (!(least < greatest)) return [];
  // 999 is a price like any other beside 49 and 199.
  const arePrices =
    units !== undefined ||
    /price|cost|amount|fee/i.test(name) ||
    real.filter((value) => String(value).endsWith("9")).length > real.length / 2;
  return codes
    .filter((code) => (code < 0 ? least > code / FAR : greatest < code / FAR && !arePrices))
    .sort((a, b) => a - b);
}

function rangeOf(values: Float64Array): [least: number, greatest: number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < least && value > -Infinity) least = value;
    if (value > greatest && value < Infinity) greatest = value;
  }
  return [least, greatest];
}
