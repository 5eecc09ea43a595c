// Fitting to rank: what a learner is given, and what is made of its tree.

import { groupByRisk, risksOf } from "../../evaluate/roc.ts";
import { rowsSeenBy } from "../../learners/ensemble.ts";
import type { FitContext, FitOptions } from "../../learners/learner.ts";
import type { ClassTarget, Dataset, Goal } from "../../table/dataset.ts";
import { subset } from "../../table/subset.ts";
import { assembleTree, type Draft, draftsOf } from "../../tree/assemble.ts";
import { withCounts } from "../../tree/counts.ts";
import type { Ensemble, Predictor } from "../../tree/ensemble.ts";
import { cutFor, flagRiskiest, withWarning } from "../../tree/flagging.ts";
import { type Ranking, rankingOf } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { fillShare } from "./fill-share.ts";
import { rowsToRank } from "./rows-to-rank.ts";

type Classified = Dataset<ClassTarget>;

/** One fit, whose trees are then counted on the real classes and flagged from the riskiest leaf down. */
export async function fitToRank(
  data: Classified,
  goal: Goal,
  options: FitOptions,
  grow: (data: Dataset, options: FitOptions) => Promise<Predictor>,
  context: FitContext,
): Promise<Predictor> {
  const { positive, minRecall, flagShare } = goal;
  // 1 is every learner's own default, so only the goal can tell that it was asked for.
  const isStated = goal.minLeaf !== undefined || (options.minLeaf ?? 1) > 1;
  const limits = isStated ? options : { ...options, minLeaf: leastLeaf(data.rows, goal) };
  const rows = rowsToRank(data, goal);
  const grown = await grow(rows, limits);

  const real = { ...data, target: { ...data.target, costs: undefined, positive } };
  const aim = { goal: "ranking", ...(minRecall && { minRecall }), ...(flagShare && { flagShare }) };
  const flagged = (root: Draft, { learner, options, columns, report }: Tree, on = real): Tree => {
    const tree = assembleTree(root, on, { learner, options: { ...options, ...aim }, report });
    return withCounts(flagRiskiest({ ...tree, columns }));
  };
  if ("trees" in grown) {
    const trees = grown.trees.map((tree) =>
      flagged(splitsOf(tree)[0], tree, subset(real, rowsSeenBy(tree, data))),
    );
    const { classes } = data.target;
    return withCut({ ...grown, options: { ...grown.options, ...aim }, classes, positive, trees }, data);
  }
  const drafts = splitsOf(grown);
  const tree = flagged(drafts[0], grown);
  const filling = await fillShare(tree, rows, limits, context);
  if (!filling) return tree;
  Object.assign(drafts[filling.node], { split: filling.split, children: [{}, {}], scores: undefined });
  // What a search proved of its tree does not hold of this one.
  const { search: _, ...report } = grown.report ?? {};
  return flagged(drafts[0], { ...grown, report });
}

function splitsOf(tree: Tree): Draft[] {
  return draftsOf(tree).map((draft, node) => Object.assign(draft, { scores: tree.nodes[node].scores }));
}

/** A rate needs enough rows behind it, and yet a few leaves must fit in the share that may be flagged. */
export function leastLeaf(rows: number, { flagShare = 1 }: Pick<Ranking, "flagShare">): number {
  const usual = Math.max(5, Math.min(rows / 50, 0.75 * Math.sqrt(rows)));
  return Math.max(1, Math.floor(Math.min(usual, rows / 8, (flagShare * rows) / 3)));
}

/** An ensemble that ranks, with the cut at which its trees meet its goal on these rows. Any other stays as it is. */
export function withCut(ensemble: Ensemble, data: Dataset): Ensemble {
  const ranking = rankingOf(ensemble);
  if (!ranking || data.target.task === "regression") return ensemble;
  const risks = (ranking.minRecall === undefined ? risksOf : outOfBagRisks)(ensemble, data, ranking.positive);
  const { cut, warning } = cutFor(groupByRisk(risks, data.target, ranking.positive), ranking);
  return withWarning({ ...ensemble, format: 3, cut }, warning);
}

/**
 * Each row's risk by the trees that did not see it, since those that did would flatter the recall. It is never above its
 * risk by all the trees, so the training rows reach the recall too.
 */
function outOfBagRisks(ensemble: Ensemble, data: Dataset, positive: string): Float64Array {
  const [totals, counts] = [new Float64Array(data.rows), new Float64Array(data.rows)];
  for (const tree of ensemble.trees) {
    const seen = new Set(rowsSeenBy(tree, data));
    for (const [row, risk] of risksOf(tree, data, positive).entries()) {
      if (seen.has(row)) continue;
      totals[row] += risk;
      counts[row]++;
    }
  }
  return risksOf(ensemble, data, positive).map((risk, row) =>
    counts[row] > 0 ? Math.min(risk, totals[row] / counts[row]) : risk,
  );
}
