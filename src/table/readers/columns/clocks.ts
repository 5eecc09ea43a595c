import type { NumberColumn } from "../../table.ts";
import { clockOf, isClock, parseClock } from "../../values/clock.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import type { Collector } from "./collector.ts";
import { type Guidance, type Reading, valueColumn } from "./reading.ts";

/** Unless the column is known to be numbers, one cell such as the titre 1:80 shows that it holds something else. */
export function holdsClocks({ spellings, parsed }: Collector, isKnown: boolean): boolean {
  const fits = (text: string): boolean => isClock(text) || isMissingAmongNumbers(text);
  return parsed === 0 && (isKnown || spellings.every(fits)) && spellings.some(isClock);
}

export function readClocks(cells: Collector, { trained }: Guidance): Reading<NumberColumn> {
  const clock = trained?.clock ?? clockOf(cells.spellings.filter(isClock));
  const values = Float64Array.from(cells.spellings, (text) => parseClock(text, clock));
  return valueColumn(cells, { type: "number", clock }, values, []);
}
