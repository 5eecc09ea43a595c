import type { Tally } from "./criterion.ts";
import type { Search } from "./search.ts";
import { countKnown } from "./splits.ts";

export const MISSING = -1;

/** The rows of one node that share a category's level, or that have none. */
export interface Level extends Tally {
  code: number;
}

/** The levels present at the node by ascending code, and then any missing values. */
export function tallyLevels({ criterion, feature: { values }, order }: Search): Level[] {
  const known = countKnown(values, order);
  const levels: Level[] = [];
  const add = (code: number, start: number, end: number): void => {
    const { rows, weight, slots, amounts } = criterion.tally(order, start, end);
    levels.push({ rows, weight, slots, amounts, code });
  };
  for (let start = 0; start < known; ) {
    const code = values[order[start]];
    let end = start + 1;
    while (end < known && values[order[end]] === code) end++;
    add(code, start, end);
    start = end;
  }
  if (known < order.length) add(MISSING, known, order.length);
  return levels;
}

export function amountIn({ slots, amounts }: Tally, slot: number): number {
  const index = slots.indexOf(slot);
  return index === -1 ? 0 : amounts[index];
}
