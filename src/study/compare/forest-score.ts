import { groupByRisk } from "../../evaluate/roc.ts";
import { scorePredictions, scoreRisks } from "../../evaluate/score.ts";
import { askForest } from "../../learners/forest/forest.ts";
import type { FitContext } from "../../learners/learner.ts";
import { type ClassTarget, fittedTarget } from "../../table/dataset.ts";
import type { Fold } from "../../table/folds.ts";
import { stratifiedSample } from "../../table/sample.ts";
import { heaviest } from "../../tree/counts.ts";
import { cutFor } from "../../tree/flagging.ts";
import { costsFor } from "../problem/costs.ts";

export interface ForestScore {
  score: number;
  /** Set if it learned from only so many of the training rows. */
  sampledRows?: number;
}

const SAMPLE = { mostRows: 5000, mostCells: 250_000, fewestRows: 500 };
/** Each test row has a share for every class. */
const TESTED = { mostRows: 20_000, mostShares: 2_000_000 };

/** Grows a forest on a bounded sample of the training rows, and scores it by the goal's metric. */
export async function forestScore(fold: Fold, seed: number, context: FitContext): Promise<ForestScore> {
  const fitting = Math.floor(SAMPLE.mostCells / fold.train.features.length);
  const rows = Math.max(SAMPLE.fewestRows, Math.min(SAMPLE.mostRows, fitting));
  const train = stratifiedSample(fold.train, rows, seed);
  const width = train.target.task === "regression" ? 1 : train.target.classes.length;
  const test = stratifiedSample(
    fold.test,
    Math.min(TESTED.mostRows, Math.floor(TESTED.mostShares / width)),
    seed,
  );
  return {
    score: await scoreOf({ train, test }, seed, context),
    sampledRows: train.rows < fold.train.rows ? rows : undefined,
  };
}

/** Trees of full depth end in pure leaves whatever a class costs, so the goal acts on the forest's shares instead. */
async function scoreOf({ train, test }: Fold, seed: number, context: FitContext): Promise<number> {
  const { target } = train;
  const outputs = await askForest({ ...train, target: fittedTarget(target) }, test, seed, context);
  if (target.task === "regression")
    return scorePredictions(
      outputs.map(([mean]) => (target.framing?.logTarget ? Math.exp(mean) : mean)),
      test,
      [],
    );

  const { goal, classes } = target;
  if (!goal?.ranks) {
    const costs = costsFor(target);
    const cheapest = (shares: Float64Array): number =>
      heaviest(Array.from(shares, (share, label) => share * (costs?.[label] ?? 1)));
    return scorePredictions(outputs.map(cheapest), test, classes);
  }
  const label = classes.indexOf(goal.positive);
  const riskOf = (shares: Float64Array): number => shares[label];
  if (goal.minRecall === undefined)
    return scoreRisks(Float64Array.from(outputs, riskOf), test.target as ClassTarget, goal);

  // A forest knows its training rows by heart, so the cut that reaches a recall comes from the out-of-bag risks.
  const outOfBag = await askForest(train, undefined, seed, context);
  const { cut } = cutFor(groupByRisk(Float64Array.from(outOfBag, riskOf), target, goal.positive), goal);
  const other = (label + 1) % classes.length;
  return scorePredictions(
    outputs.map((shares) => (riskOf(shares) >= cut ? label : other)),
    test,
    classes,
  );
}
