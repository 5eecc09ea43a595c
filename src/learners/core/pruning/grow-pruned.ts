import type { Dataset, Target } from "../../../table/dataset.ts";
import { assembleTree } from "../../../tree/assemble.ts";
import { rateOf } from "../../../tree/rates.ts";
import { visitNodes } from "../../../tree/route.ts";
import { parentsOf } from "../../../tree/shape.ts";
import type { CommonOptions, Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { firstIndexWhere } from "../bisect.ts";
import { unitOf } from "../criteria/squared-error.ts";
import { errorUnit } from "../error-unit.ts";
import { growGreedily } from "../growth/builders.ts";
import { defaultCriterion, type GrowthRules } from "../growth/grower.ts";
import { type Node, preorder } from "../node.ts";
import { depthLimit } from "../options.ts";
import { stage } from "../progress.ts";
import { type FoldOptions, type ValidationFold, validationFolds } from "../tuning/validation.ts";
import { isRanked } from "../weights.ts";
import { collapseAlphas, type PruningCost, pruneAt } from "./cost-complexity.ts";

/** Alphas, or losses, this close are one, reached by different rounding. */
const SAME = 1 + 1e-9;

/** How a greedy learner grows its tree, and chooses how far to cut it back. */
export interface GreedyMethod<T extends Target> {
  rulesFor?: (data: Dataset<T>) => GrowthRules;
  measure: PruningCost;
  folds: Omit<FoldOptions, "seed">;
  /** The smallest tree within this many of the best is taken. */
  standardErrors: number;
}

export interface PruningOptions extends CommonOptions {
  /** Whether to choose `alpha` by cross-validation. The depth `auto` asks for that too. */
  prune: boolean;
  /** The least `ccpAlpha` to prune at. */
  alpha?: number;
}

/** Grows a tree and cuts it back by cost-complexity, if asked to. What validation chose is reported as `alpha`. */
export async function growPruned<T extends Target>(
  data: Dataset<T>,
  options: PruningOptions,
  method: GreedyMethod<T>,
  context: FitContext,
): Promise<Grown> {
  const { prune, maxDepth, seed, alpha = 0 } = options;
  const { rulesFor, measure } = method;
  const unit = unitOf(data.target);
  const grow = (rows: Dataset<T>, part: FitContext): Promise<Node> => {
    const { criterion = defaultCriterion(rows.target, unit), ...rules } = rulesFor?.(rows) ?? {};
    return growGreedily(rows, { ...options, maxDepth: depthLimit(maxDepth) }, { criterion, ...rules }, part);
  };
  const errorWeight = errorUnit(data.target);
  const leastAlpha = (alpha * errorWeight) / unit / unit;
  if (!prune && maxDepth !== "auto") {
    const root = await grow(data, context);
    if (alpha > 0) pruneAt(collapseAlphas(root, measure), leastAlpha);
    return { root };
  }
  const { folds, report } = validationFolds(data, { ...method.folds, seed });
  const grown = 1 / (folds.length + 1);
  const root = await grow(data, stage(context, 0, grown));
  const alphas = collapseAlphas(root, measure);
  const scores = await crossValidatePruning(
    folds,
    probeAlphas(alphas),
    grow,
    measure,
    stage(context, grown, 1),
  );
  // Most of a Brier score is noise that no tree can remove, and its standard error would swallow every split.
  const standardErrors = isRanked(data.target) ? 0 : method.standardErrors;
  const ccpAlpha = Math.max(leastAlpha, smallestWithin(standardErrors, scores).alpha);
  pruneAt(alphas, ccpAlpha);
  // Trees are JSON, which has no infinity for the square of a huge target.
  const chosen = { alpha: Math.min((ccpAlpha / errorWeight) * unit * unit, Number.MAX_VALUE) };
  return { root, report: { chosen, ...report } };
}

interface PruningScore {
  alpha: number;
  /** Summed over the held-out rows. */
  loss: number;
  standardError: number;
}

/** One `ccpAlpha` for each tree in the pruning sequence, ascending: the geometric middle of the range that gives it. */
export function probeAlphas(alphas: Map<Node, number>): number[] {
  const steps = Float64Array.from([0, ...alphas.values()]).sort();
  const probes: number[] = [];
  for (let i = 1; i < steps.length; i++) {
    if (steps[i] > steps[i - 1] * SAME) probes.push(Math.sqrt(steps[i - 1]) * Math.sqrt(steps[i]));
  }
  return [...probes, 10 * steps[steps.length - 1]];
}

/** Grows one tree for each fold, and scores its pruning at every probe in a single pass of the held-out rows. */
export async function crossValidatePruning<T extends Target>(
  folds: (() => ValidationFold<T>)[],
  probes: number[],
  grow: (data: Dataset<T>, context: FitContext) => Promise<Node>,
  measure: PruningCost,
  context: FitContext,
): Promise<PruningScore[]> {
  // How the sums of losses and of squared losses change from each probe to the next.
  const lossSteps = new Float64Array(probes.length + 1);
  const squareSteps = new Float64Array(probes.length + 1);
  let heldRows = 0;
  for (const [index, fold] of folds.entries()) {
    const { train, test, lossOf } = fold();
    const root = await grow(train, stage(context, index / folds.length, (index + 1) / folds.length));
    const tree = assembleTree(root, train, { learner: "", options: {} });
    const alphas = collapseAlphas(root, measure);
    const nodes = preorder(root);
    const becomesLeaf = nodes.map((node) =>
      firstIndexWhere(probes.length, (probe) => probes[probe] >= (alphas.get(node) ?? 0)),
    );
    const parents = parentsOf(tree);
    heldRows += test.rows;
    visitNodes(tree, test.features, test.rows, (node, rows) => {
      const from = becomesLeaf[node];
      const to = node === 0 ? probes.length : becomesLeaf[parents[node]];
      if (from === to) return;
      const answer = isRanked(train.target)
        ? rateOf(tree, tree.nodes[node], tree.classes[1])
        : nodes[node].stats.prediction;
      for (const row of rows) {
        const loss = lossOf(row, answer);
        lossSteps[from] += loss;
        lossSteps[to] -= loss;
        squareSteps[from] += loss * loss;
        squareSteps[to] -= loss * loss;
      }
    });
  }
  let loss = 0;
  let squares = 0;
  return probes.map((alpha, probe) => {
    loss += lossSteps[probe];
    squares += squareSteps[probe];
    return {
      alpha,
      loss,
      standardError: Math.sqrt(Math.max(0, squares - (loss * loss) / Math.max(1, heldRows))),
    };
  });
}

/** The smallest tree whose loss is within so many standard errors of the least. With one, that is the 1-SE rule. */
export function smallestWithin(standardErrors: number, scores: PruningScore[]): PruningScore {
  const best = scores.reduce((least, score) => (score.loss <= least.loss * SAME ? score : least));
  return (
    scores.findLast((score) => score.loss <= best.loss * SAME + standardErrors * best.standardError) ?? best
  );
}
