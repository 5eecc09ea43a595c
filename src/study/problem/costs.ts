import { sum } from "../../core/sum.ts";
import { costsByLabel } from "../../evaluate/score.ts";
import type { FitContext, FitOptions } from "../../learners/learner.ts";
import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { countClasses } from "../../tree/assemble.ts";
import type { Predictor } from "../../tree/ensemble.ts";

/** Only those who rank fetch the code for it. */
export const loadRanking = () => import("./ranking.ts");

/** Has `grow` fit the rows once, with the costs that their goal calls for. */
export async function fitForGoal(
  data: Dataset,
  options: FitOptions,
  grow: (data: Dataset, options: FitOptions) => Promise<Predictor>,
  context: FitContext,
): Promise<Predictor> {
  const { target } = data;
  if (target.task === "regression" || !target.goal) return grow(data, options);
  if (target.goal.ranks)
    return (await loadRanking()).fitToRank({ ...data, target }, target.goal, options, grow, context);
  return grow({ ...data, target: { ...target, costs: costsFor(target) } }, options);
}

/** What it costs to get a row of each class wrong, where the goal says so. */
export function costsFor(target: ClassTarget): number[] | undefined {
  const costs = target.goal?.costs;
  return costs === "balanced" ? balancedCosts(target) : costs && costsByLabel(target.classes, costs);
}

/** The costs at which every class that is present weighs the same, and all the rows together as much as before. */
function balancedCosts(target: ClassTarget): number[] {
  const counts = countClasses(target, allRows(target.labels.length));
  const [total, present] = [sum(counts), counts.filter((count) => count > 0).length];
  return counts.map((count) => (count === 0 ? 1 : total / (present * count)));
}
