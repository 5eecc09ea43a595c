import type { Pacer } from "../../../core/pacer.ts";
import { isMissingAmongNumbers } from "../../values/missing.ts";
import type { Collector } from "./collector.ts";

const SAMPLE = 200;
/** A column in which more of the cells than this fit no type is labels, without further remark. */
const TOLERANCE = 0.5;

/** A column's spellings, each read in every one of some ways: with either decimal mark, or in each date order. */
export interface SpellingScan<Way extends string> {
  /** For each way, the value of each spelling, or NaN. */
  values: Record<Way, Float64Array>;
  /** For each way, how many cells it can read. */
  readable: Record<Way, number>;
  /** Cells that are not missing. */
  filled: number;
}

/** Reads every spelling. Unless the type is known, it gives up once too many cells can be read in no way. */
export async function scanSpellings<Way extends string, Parts>(
  { spellings, counts, rows, parsed, plan }: Collector,
  ways: readonly Way[],
  reader: { split(text: string): Parts | undefined; value(parts: Parts, way: Way): number },
  pacer: Pacer,
): Promise<SpellingScan<Way> | undefined> {
  if (!plan.type && isHopeless(spellings, rows, reader.split)) return undefined;
  const forEachWay = <T>(make: () => T) =>
    Object.fromEntries(ways.map((way) => [way, make()])) as Record<Way, T>;
  const values = forEachWay(() => new Float64Array(spellings.length).fill(Number.NaN));
  const readable = forEachWay(() => parsed);
  let filled = rows;
  let unreadable = 0;
  for (let code = 1; code < spellings.length; code++) {
    const parts = reader.split(spellings[code]);
    let isRead = false;
    for (const way of parts ? ways : []) {
      values[way][code] = reader.value(parts as Parts, way);
      if (Number.isNaN(values[way][code])) continue;
      readable[way] += counts[code];
      isRead = true;
    }
    if (!isRead && isMissingAmongNumbers(spellings[code])) filled -= counts[code];
    else if (!isRead) unreadable += counts[code];
    if (!plan.type && unreadable > TOLERANCE * filled) return undefined;
    if (code % 1024 === 0 && pacer.due) await pacer.pause();
  }
  return { values, readable, filled };
}

/** Spares a million names or timestamps from being tried one by one as something that they are not. */
function isHopeless(spellings: string[], rows: number, split: (text: string) => unknown): boolean {
  if (spellings.length < Math.max(10 * SAMPLE, rows / 5)) return false;
  const step = spellings.length / SAMPLE;
  return Array.from({ length: SAMPLE }, (_, place) => spellings[Math.floor(place * step)]).every(
    (text) => !split(text),
  );
}

/** A few slips do not change a column's type. */
export function areSlips(unreadable: number, filled: number): boolean {
  return unreadable <= filled / 10 || (unreadable === 1 && filled > 5);
}
