import type { Table } from "../../table.ts";
import { HOUR } from "../../values/clock.ts";
import { DAY_MS } from "../../values/date.ts";
import { readMissingCodes } from "./missing-codes.ts";
import type { Reading } from "./reading.ts";

/** Adds to a column's description what its values tell, whichever format they came from. */
export function finishReading(reading: Reading, format: Table["format"]): void {
  const { plan, column } = reading;
  if (plan.header) column.header = plan.header;
  if (!("values" in column)) return;
  readMissingCodes(reading);
  if (format === "xlsx" && column.units?.includes("%")) column.fractions = true;
  const areAll = (test: (value: number) => boolean): boolean =>
    column.values.every((value) => test(value) || Number.isNaN(value)) && column.values.some(test);
  if (column.type === "date") {
    if (!column.zoned && areAll((value) => value % DAY_MS === 0)) column.dateOnly = true;
  } else if (column.clock) {
    if (column.clock.includes(":mm:ss") && areAll((value) => Math.abs(value) < HOUR))
      column.underAnHour = true;
  } else if (areAll((value) => value === 0 || value === 1)) column.binary = true;
}
