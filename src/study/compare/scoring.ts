import { Pacer } from "../../core/pacer.ts";
import { scoreTree } from "../../evaluate/score.ts";
import { type Scorecard, scorecard } from "../../evaluate/scorecard.ts";
import type { FitContext } from "../../learners/learner.ts";
import type { Predictor } from "../../tree/ensemble.ts";
import { rowsFor } from "../inspect/saved-tree.ts";
import type { Configuration } from "../problem/configuration.ts";
import type { Prepared } from "../problem/problem.ts";
import { fitBaseline, fitPredictor } from "./trial.ts";

/** The best training score that any tree of some depth can have, as far as a search has got. */
export interface Optimum {
  score: number;
  proved: boolean;
  /** Which trees were searched, in words. */
  searched: string;
}

/** A scorecard for each tree, and last for the baseline. */
export async function scoreHeldOut(
  prepared: Prepared,
  trees: Predictor[],
  { signal }: FitContext,
): Promise<Scorecard[]> {
  const pacer = new Pacer(signal);
  const cards: Scorecard[] = [];
  for (const tree of [...trees, await fitBaseline(prepared.train)]) {
    if (pacer.due) await pacer.pause();
    cards.push(scorecard(tree, rowsFor(prepared, tree, "test")));
  }
  return cards;
}

/** Runs an exact learner, for its proof and not its tree. */
export async function findOptimum(
  { train }: Prepared,
  configuration: Configuration,
  { signal }: FitContext,
): Promise<Optimum> {
  const tree = await fitPredictor(configuration, train, { signal });
  const { optimal = false, searched = "" } = tree.report?.search ?? {};
  return { score: scoreTree(tree, train), proved: optimal, searched };
}
