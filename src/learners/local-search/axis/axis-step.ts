import { type Dataset, isCategory } from "../../../table/dataset.ts";
import { type NodeStep, positivePart, ROUNDING } from "../reduced-problem.ts";
import { type Choice, chooseLevels, chooseThreshold } from "./column-choices.ts";
import { chooseLimitedThreshold } from "./limited-threshold.ts";
import { RankedColumn } from "./ranks.ts";
import { WeightTallier } from "./signed-weights.ts";

/** With fewer care points than this, a column takes too little time to be worth a look at the clock. */
const LONG_TALLY = 1000;

/**
 * Solves the reduced problem exactly, over all thresholds, subsets of levels and sides for missing values.
 * Under a least leaf size it is still exact for numbers, but a category whose best subset breaks that is passed over.
 * So is any column whose best split would go against a direction.
 */
export function axisStep({ features, rows, target }: Dataset): NodeStep {
  const columns: RankedColumn[] = [];
  const tallier = new WeightTallier(rows);
  return async (problem, toBeat, pacer) => {
    const { signedWeights, penalty, split, leafSizes, keepsDirections } = problem;
    // An equally good split is worth taking only if it is simpler.
    const slack = toBeat - penalty + (split?.kind === "oblique" ? ROUNDING : -ROUNDING);
    if (slack < 0) return undefined;
    let total = 0;
    let allLeft = 0;
    for (let i = 0; i < signedWeights.length; i++) {
      total += signedWeights[i];
      allLeft += positivePart(signedWeights[i]);
    }
    let best: Choice | undefined;
    for (const [index, feature] of features.entries()) {
      if (problem.care.length > LONG_TALLY && pacer.due) await pacer.pause();
      columns[index] ??= new RankedColumn(feature, target.weights);
      const choose = isCategory(feature) ? chooseLevels : chooseThreshold;
      const floor = best ? best.gain + ROUNDING : allLeft - slack;
      const weights = tallier.tally(columns[index], problem);
      let choice = choose(columns[index], weights, problem, total, floor);
      if (!choice) continue;
      if (leafSizes && !leafSizes.admit(choice.make())) {
        if (isCategory(feature)) continue;
        choice = chooseLimitedThreshold(columns[index], weights, { ...problem, leafSizes }, total, floor);
      }
      if (choice && keepsDirections?.(choice.make()) !== false) best = choice;
    }
    return best?.make();
  };
}
