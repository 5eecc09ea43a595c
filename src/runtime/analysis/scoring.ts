import { Pacer } from "../../core/pacer.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import { BASELINE } from "../../learners/baseline.ts";
import { DEFAULT_FIT_OPTIONS } from "../../learners/learner.ts";
import { findLearner } from "../../learners/registry.ts";
import type { Problem } from "../../study/problem.ts";
import type { Tree } from "../../tree/tree.ts";
import type { QueryContext } from "../workers/query.ts";

/** The best training accuracy that any tree of some depth can have, as far as a search has got. */
export interface Optimum {
  accuracy: number;
  proved: boolean;
  /** Which trees were searched, in words. */
  searched: string;
}

/** A scorecard for each tree, and last for the baseline. */
export async function scoreHeldOut(
  { prepare, signal }: QueryContext,
  { problem, trees }: { problem: Problem; trees: Tree[] },
): Promise<Scorecard[]> {
  const { train, test } = prepare(problem);
  const baseline = await BASELINE.fit(train, DEFAULT_FIT_OPTIONS);
  const pacer = new Pacer(signal);
  const cards: Scorecard[] = [];
  for (const tree of [...trees, baseline]) {
    if (pacer.due) await pacer.pause();
    cards.push(scorecard(tree, test));
  }
  return cards;
}

/** GOSDT's own tree pays for its leaves, so it may give up a few rows. This search has no such penalty. */
export async function findOptimum(
  { prepare, signal }: QueryContext,
  { problem, maxDepth, budget }: { problem: Problem; maxDepth: number; budget: number },
): Promise<Optimum> {
  const { train } = prepare(problem);
  const tree = await findLearner("gosdt").fit(train, { maxDepth, seed: 0, lambda: 0, budget }, { signal });
  const { optimal = false, searched = "" } = tree.report?.search ?? {};
  return { accuracy: scoreTree(tree, train), proved: optimal, searched };
}
