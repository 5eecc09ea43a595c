import { allowsSplit } from "../constraints.ts";
import { NO_SUMS } from "../criteria/criterion.ts";
import type { CandidateSplit, Splitter } from "./search.ts";
import { canCut, countKnown, missingSplit, thresholdSplit, UNDECIDED } from "./splits.ts";

/** Tries every cut of a number column with missing values on the right, then on the left, then alone. */
export const bestThreshold: Splitter = ({ criterion, constraints }, feature, order, floor) => {
  const { values } = feature;
  const known = countKnown(values, order);
  if (known === 0) return undefined;
  const missing = known < order.length ? criterion.sum(order, known, order.length) : NO_SUMS;
  let found: CandidateSplit | undefined;

  const sweep = (missingChild: number): void => {
    criterion.reset();
    if (missingChild === 0) criterion.move(missing);
    const { leftRows, tolerance: margin } = criterion;
    const allows = (position: number): boolean =>
      canCut(values[order[position - 1]], values[order[position]]) &&
      allowsSplit(constraints, leftRows + position, order.length);
    const best = { position: 0, score: found?.score ?? floor, leftWeight: 0 };
    const { position, score } = criterion.sweep({ order, values, last: known - 1, allows, margin, best });
    if (position === 0) return;
    const [low, high] = [values[order[position - 1]], values[order[position]]];
    found = { score, split: thresholdSplit(feature, low, high, missingChild) };
  };

  const varies = values[order[0]] < values[order[known - 1]];
  if (varies) sweep(missing.rows > 0 ? 1 : UNDECIDED);
  if (missing.rows === 0) return found;
  if (varies) sweep(0);
  criterion.reset();
  criterion.move(missing);
  const score = criterion.score();
  const leads = score > (found?.score ?? floor) + criterion.tolerance;
  return leads && allowsSplit(constraints, known, order.length)
    ? { score, split: missingSplit(feature) }
    : found;
};
