import { seededRandom } from "../../src/core/random.ts";
import { mean } from "../../src/evaluate/metrics.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import type { FitContext } from "../../src/learners/learner.ts";
import { DEFAULT_SETTINGS } from "../../src/study/problem/settings.ts";
import type { ClassTarget, Dataset, Target } from "../../src/table/dataset.ts";
import { type Fold, holdOut } from "../../src/table/folds.ts";
import { someColumns, someRows } from "../../src/table/sample.ts";
import { subset } from "../../src/table/subset.ts";
import type { Tree } from "../../src/tree/tree.ts";
import type { Classified, Contender } from "./contenders.ts";
import { type NamedTable, seedOf } from "./tables.ts";

export type Draw<T extends Target = ClassTarget> = Fold<T>;

export interface SampleSize {
  rows: number;
  columns: number;
}

/** What each tree sees in the MetaTree paper. */
export const PAPER_SAMPLE: SampleSize = { rows: 256, columns: 10 };
export const WHOLE_TABLE: SampleSize = { rows: Infinity, columns: Infinity };

/** Splits a table 70/30 and samples the training side. The whole test side is kept. */
export function drawFrom<T extends Target>(
  { name, data }: NamedTable<T>,
  draw: number,
  size: SampleSize,
): Draw<T> {
  const seed = seedOf(name, draw);
  const random = seededRandom(seed);
  const { train, test } = holdOut(data, { testShare: DEFAULT_SETTINGS.testShare, seed });
  const narrow = someColumns(data, size.columns, random);
  return { train: someRows(subset(narrow, train), size.rows, random), test: subset(narrow, test) };
}

export function drawsFrom<T extends Target>(
  table: NamedTable<T>,
  count: number,
  size = PAPER_SAMPLE,
  first = 0,
): Draw<T>[] {
  return Array.from({ length: count }, (_, draw) => drawFrom(table, first + draw, size));
}

/** Each contender's mean test accuracy over the same draws, in percent. */
export function meanAccuracies(contenders: Contender[], draws: Draw[], depth: number): Promise<number[]> {
  return meanScores(contenders, draws, depth, scoreTree);
}

/** Each contender's mean test score over the same draws, in points: 100 for a score of 1. */
export async function meanScores<T extends Target>(
  contenders: Contender<T>[],
  draws: Draw<T>[],
  depth: number,
  score: (tree: Tree, test: Dataset<T>) => number,
): Promise<number[]> {
  const means: number[] = [];
  for (const contender of contenders) {
    const scores = await Promise.all(
      draws.map(async ({ train, test }) => score(await contender.fit(train, depth), test)),
    );
    means.push(100 * mean(scores));
  }
  return means;
}

/** Trees that each see their own sample of one training side, as the members of the paper's ensembles do. */
export function treesOnSamples(
  contender: Contender,
  train: Classified,
  depth: number,
  count: number,
  context?: FitContext,
): Promise<Tree[]> {
  const random = seededRandom(0);
  const samples = Array.from({ length: count }, () =>
    someRows(someColumns(train, PAPER_SAMPLE.columns, random), PAPER_SAMPLE.rows, random),
  );
  return Promise.all(samples.map((sample) => contender.fit(sample, depth, context)));
}
