import type { Dataset, Target } from "../../../table/dataset.ts";
import type { Fold } from "../../../table/folds.ts";
import { assembleTree } from "../../../tree/assemble.ts";
import { visitNodes } from "../../../tree/route.ts";
import { parentsOf } from "../../../tree/shape.ts";
import type { FitContext } from "../../learner.ts";
import { firstIndexWhere } from "../bisect.ts";
import type { GreedyNode } from "../grow.ts";
import { stage } from "../progress.ts";
import { lossFor } from "../validation.ts";
import { collapseAlphas, type Measure, preorder } from "./cost-complexity.ts";

/** Alphas this close are one alpha, reached by different rounding. */
const SAME_ALPHA = 1 + 1e-9;

/** How to grow an unpruned tree, and what to weigh it by. */
export interface Grower<T extends Target> {
  grow(data: Dataset<T>, context: FitContext): Promise<GreedyNode>;
  measure: Measure;
  classWeights?: number[];
}

export interface PruningScore {
  alpha: number;
  /** Summed over the held-out rows. */
  loss: number;
  standardError: number;
}

/** One `ccpAlpha` for each tree in the pruning sequence, ascending: the geometric middle of the range that gives it. */
export function probeAlphas(alphas: Map<GreedyNode, number>): number[] {
  const steps = Float64Array.from([0, ...alphas.values()]).sort();
  const probes: number[] = [];
  for (let i = 1; i < steps.length; i++) {
    if (steps[i] > steps[i - 1] * SAME_ALPHA) probes.push(Math.sqrt(steps[i - 1]) * Math.sqrt(steps[i]));
  }
  return [...probes, 10 * steps[steps.length - 1]];
}

/** Grows one tree for each fold, and scores its pruning at every probe in a single pass of the held-out rows. */
export async function crossValidatePruning<T extends Target>(
  data: Dataset<T>,
  folds: (() => Fold<T>)[],
  probes: number[],
  { grow, measure, classWeights }: Grower<T>,
  context: FitContext,
): Promise<PruningScore[]> {
  const lossOf = lossFor(data.target, classWeights);
  // How the sums of losses and of squared losses change from each probe to the next.
  const lossSteps = new Float64Array(probes.length + 1);
  const squareSteps = new Float64Array(probes.length + 1);
  let heldRows = 0;
  for (const [index, fold] of folds.entries()) {
    const { train, test } = fold();
    const root = await grow(train, stage(context, index / folds.length, (index + 1) / folds.length));
    const tree = assembleTree(root, train, { learner: "", options: {}, classWeights });
    const alphas = collapseAlphas(root, measure);
    const becomesLeaf = preorder(root).map((node) =>
      firstIndexWhere(probes.length, (probe) => probes[probe] >= (alphas.get(node) ?? 0)),
    );
    const parents = parentsOf(tree);
    heldRows += test.rows;
    visitNodes(tree, test.features, test.rows, (node, rows) => {
      const from = becomesLeaf[node];
      const to = node === 0 ? probes.length : becomesLeaf[parents[node]];
      if (from === to) return;
      const { prediction } = tree.nodes[node];
      const predicted = typeof prediction === "number" ? prediction : tree.classes.indexOf(prediction);
      for (const row of rows) {
        const loss = lossOf(test.target, row, predicted);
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
  const best = scores.reduce((least, score) => (score.loss <= least.loss ? score : least));
  return scores.findLast((score) => score.loss <= best.loss + standardErrors * best.standardError) ?? best;
}
