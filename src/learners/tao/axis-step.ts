import { type Dataset, isCategory } from "../../table/dataset.ts";
import { featureLookup } from "../../tree/route.ts";
import { type Choice, chooseLevels, chooseThreshold } from "./column-choices.ts";
import { columnTest } from "./node.ts";
import { RankedColumn } from "./ranks.ts";
import { type NodeStep, ROUNDING } from "./reduced-problem.ts";
import { WeightTallier } from "./signed-weights.ts";

/** With fewer care points than this, a column takes too little time to be worth a look at the clock. */
const LONG_TALLY = 1000;

/**
 * Solves the reduced problem exactly, over all thresholds, subsets of levels and sides for missing values.
 */
export function axisStep({ features, rows }: Dataset): NodeStep {
  const lookup = featureLookup(features);
  const columns: RankedColumn[] = [];
  const tallier = new WeightTallier(rows);
  return async (problem, toBeat, pacer) => {
    const { signedWeights, penalty, fork } = problem;
    // An equally good test is worth taking only if it is simpler.
    const slack = toBeat - penalty + (fork.test.split.kind === "oblique" ? ROUNDING : -ROUNDING);
    if (slack < 0) return undefined;
    let total = 0;
    let allLeft = 0;
    for (let i = 0; i < signedWeights.length; i++) {
      total += signedWeights[i];
      allLeft += Math.max(0, signedWeights[i]);
    }
    let best: Choice | undefined;
    for (const [index, feature] of features.entries()) {
      if (problem.care.length > LONG_TALLY && pacer.due) await pacer.pause();
      columns[index] ??= new RankedColumn(feature);
      const choose = isCategory(feature) ? chooseLevels : chooseThreshold;
      const floor = best ? best.gain + ROUNDING : allLeft - slack;
      best = choose(columns[index], tallier.tally(columns[index], problem), problem, total, floor) ?? best;
    }
    if (!best) return undefined;
    const { split, isFlipped } = best.make();
    return columnTest(split, lookup, isFlipped);
  };
}
