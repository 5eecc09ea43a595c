import { sum } from "../../core/sum.ts";
import { outcomesOf } from "../../evaluate/metrics.ts";
import { costsByLabel, predictionsOf } from "../../evaluate/score.ts";
import { stage } from "../../learners/core/progress.ts";
import { validationFolds } from "../../learners/core/tuning/validation.ts";
import type { FitContext } from "../../learners/learner.ts";
import { allRows, type ClassTarget, type Dataset } from "../../table/dataset.ts";
import { quoted } from "../../table/wording.ts";
import { countClasses } from "../../tree/assemble.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { formatShare } from "../../tree/format.ts";

type Classified = Dataset<ClassTarget>;

const FOLDS = 3;
/** The search spans this many doublings either side of the cost that balances the classes, and halves that range. */
const REACH = 4;
const HALVINGS = 5;
/** The share of the progress bar that the search takes, before the final fit. */
const SEARCHING = 0.9;

/** Has `grow` fit the rows with the costs that their goal calls for, or with `found`, which an earlier search gave. */
export function fitForGoal<Fitted extends Predictor>(
  data: Dataset,
  grow: (data: Dataset, context: FitContext) => Promise<Fitted>,
  { seed, found }: { seed: number; found?: number[] },
  context: FitContext,
): Promise<Fitted> {
  const { target } = data;
  if (target.task === "regression" || !target.goal) return grow(data, context);
  const { costs, minRecall } = target.goal;
  if (minRecall !== undefined && !found)
    return fitForRecall({ ...data, target }, target.goal.positive, minRecall, grow, seed, context);
  const fixed = costs === "balanced" ? balancedCosts(target) : costs && costsByLabel(target.classes, costs);
  return grow({ ...data, target: { ...target, costs: found ?? fixed } }, context);
}

/** The costs at which every class that is present weighs the same, and all the rows together as much as before. */
function balancedCosts(target: ClassTarget): number[] {
  const counts = countClasses(target, allRows(target.labels.length));
  const [total, present] = [sum(counts), counts.filter((count) => count > 0).length];
  return counts.map((count) => (count === 0 ? 1 : total / (present * count)));
}

/** Finds the least cost of a miss at which the validation folds catch enough, since any more only adds false alarms. */
async function fitForRecall<Fitted extends Predictor>(
  data: Classified,
  positive: string,
  minRecall: number,
  grow: (data: Dataset, context: FitContext) => Promise<Fitted>,
  seed: number,
  context: FitContext,
): Promise<Fitted> {
  const label = data.target.classes.indexOf(positive);
  const counts = countClasses(data.target, allRows(data.rows));
  const even = sum(counts.toSpliced(label, 1)) / counts[label];
  const growAt = async (doublings: number, rows: Classified, part: FitContext): Promise<Fitted> => {
    const cost = Number(((even > 0 && even < Infinity ? even : 1) * 2 ** doublings).toPrecision(3));
    const costs = rows.target.classes.map((_, other) => (other === label ? cost : 1));
    return grow({ ...rows, target: { ...rows.target, costs } }, part);
  };
  const recallOn = (scored: [Predictor, Classified][]): number => {
    const outcomes = scored.map(([tree, rows]) => {
      const { labels, classes, weights } = rows.target;
      return outcomesOf(labels, predictionsOf(tree, rows), classes.length, weights)[label];
    });
    const [caught, missed] = [sum(outcomes.map((one) => one.caught)), sum(outcomes.map((one) => one.missed))];
    return Number((caught / (caught + missed)).toFixed(12)); // Rounding in sums of weights must not miss the goal.
  };

  const { folds, report } = validationFolds(data, { count: FOLDS, seed });
  const quiet = { ...context, explain: false };
  let [low, high] = [-REACH, REACH];
  let shortOf: number | undefined;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    const scored: [Predictor, Classified][] = [];
    for (const [index, open] of folds.entries()) {
      const { train, test } = open();
      const at = (fold: number): number => (SEARCHING * (halving + fold / folds.length)) / HALVINGS;
      scored.push([await growAt(middle, train, stage(quiet, at(index), at(index + 1))), test]);
      context.signal?.throwIfAborted(); // A search that is cut short still gives a tree.
    }
    const recall = recallOn(scored);
    if (recall < minRecall) [low, shortOf] = [middle, recall];
    else high = middle;
  }

  // The tree of all the rows can have another shape than the folds' trees, and must at least catch enough of its own.
  let tree = await growAt(high, data, stage(context, SEARCHING, 1));
  for (let raise = 0.25; high + raise <= REACH && recallOn([[tree, data]]) < minRecall; raise *= 2) {
    tree = await growAt(high + raise, data, { ...context, onProgress: undefined });
  }
  const warnings = [...(tree.report?.warnings ?? []), ...(report?.warnings ?? [])];
  if (high === REACH && shortOf !== undefined) {
    warnings.push(
      `No cost that was tried caught ${formatShare(minRecall)} of ${quoted(positive)} in validation; the highest caught ${formatShare(shortOf)}. Fewer or larger leaves may do better.`,
    );
  }
  return warnings.length > 0
    ? { ...tree, report: { ...tree.report, warnings: [...new Set(warnings)] } }
    : tree;
}
