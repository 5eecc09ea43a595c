import { NO_CUT, NO_ROWS } from "./criterion.ts";
import type { CandidateSplit, Search } from "./search.ts";
import { countKnown, largestChild, missingSplit, thresholdSplit } from "./splits.ts";

/** Tries every cut of a number column with missing values on the right, then on the left, then alone. */
export function bestThreshold({
  criterion,
  feature,
  order,
  minLeaf,
  floor,
}: Search): CandidateSplit | undefined {
  const { values } = feature;
  const { division } = criterion;
  const rows = order.length;
  const known = countKnown(values, order);
  if (known === 0) return undefined;
  const missingTally = known < rows ? criterion.tally(order, known, rows) : NO_ROWS;
  let best: CandidateSplit | undefined;

  const sweep = (missingLeft: boolean): void => {
    division.reset();
    if (missingLeft) division.move(missingTally);
    const first = minLeaf - division.leftRows;
    const last = Math.min(known - 1, rows - minLeaf - division.leftRows);
    const { position, score } = criterion.sweep(order, values, first, last, best?.score ?? floor);
    if (position === NO_CUT) return;
    const missing = missingTally.rows > 0 ? Number(!missingLeft) : largestChild([position, rows - position]);
    best = {
      score,
      split: thresholdSplit(feature, values[order[position - 1]], values[order[position]], missing),
    };
  };

  const varies = values[order[0]] < values[order[known - 1]];
  if (varies) sweep(false);
  if (missingTally.rows === 0) return best;
  if (varies) sweep(true);
  division.reset();
  division.move(missingTally);
  const score = division.score(minLeaf);
  return score > (best?.score ?? floor) + criterion.tolerance
    ? { score, split: missingSplit(feature) }
    : best;
}
