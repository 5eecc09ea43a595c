import { allowedCuts, allowsSplit } from "../constraints.ts";
import { NO_SUMS } from "../criteria/criterion.ts";
import type { CandidateSplit, Splitter } from "./search.ts";
import { countKnown, missingSplit, thresholdSplit, UNDECIDED } from "./splits.ts";

/** Tries every cut of a number column with missing values on the right, then on the left, then alone. */
export const bestThreshold: Splitter = ({ criterion, constraints, bounds }, feature, order, floor) => {
  const { values } = feature;
  const known = countKnown(values, order);
  if (known === 0) return undefined;
  const missing = known < order.length ? criterion.sum(order, known, order.length) : NO_SUMS;
  let found: CandidateSplit | undefined;

  const missingChildren = missing.rows > 0 ? [1, 0] : [UNDECIDED];
  for (const missingChild of values[order[0]] < values[order[known - 1]] ? missingChildren : []) {
    criterion.reset();
    if (missingChild === 0) criterion.move(missing);
    const { first, last } = allowedCuts(constraints, criterion.leftRows, order.length);
    const best = { position: 0, score: found?.score ?? floor, leftWeight: 0 };
    criterion.sweep({
      order,
      values,
      first,
      last: Math.min(last, known - 1),
      spacing: 0,
      margin: criterion.tolerance,
      allows: bounds?.cutTest(
        feature.schema.name,
        order,
        order.subarray(missingChild === 0 ? known : order.length),
      ),
      best,
    });
    if (best.position === 0) continue;
    const [low, high] = [values[order[best.position - 1]], values[order[best.position]]];
    found = { score: best.score, split: thresholdSplit(feature, low, high, missingChild) };
  }
  if (missing.rows === 0) return found;
  criterion.reset();
  criterion.move(missing);
  const score = criterion.score();
  const leads = score > (found?.score ?? floor) + criterion.tolerance;
  const isInBounds = !bounds || bounds.allows(bounds.massOf(order, known), bounds.massOf(order));
  return leads && isInBounds && allowsSplit(constraints, known, order.length)
    ? { score, split: missingSplit(feature) }
    : found;
};
