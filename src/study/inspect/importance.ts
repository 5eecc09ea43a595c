import { Pacer } from "../../core/pacer.ts";
import { type Random, seededRandom, shuffle } from "../../core/random.ts";
import { scoreSign } from "../../evaluate/metric-kinds.ts";
import { metricOf, scoreTree } from "../../evaluate/score.ts";
import type { FitContext } from "../../learners/learner.ts";
import { allRows, type Dataset, gather } from "../../table/dataset.ts";
import { stratifiedSample } from "../../table/sample.ts";
import { relativeWeights } from "../../table/weights.ts";
import { usedColumns } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Prepared, Side } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";

export interface Importance {
  /** The rows that were shuffled: all of the side's, or a sample. */
  rows: number;
  /** For each column that the tree uses, the score that was lost on each shuffle. */
  losses: Map<string, number[]>;
}

const MOST_ROWS = 20_000;
/** Few rows need many shuffles to give a steady mean, and can afford them. */
const REPEATS = { fewest: 5, most: 100, rowsInAll: 50_000 };

/**
 * Permutation importance (Breiman, 2001): how much worse the goal's metric gets when a column is shuffled.
 * All trees and columns get the same shuffles, so that they compare.
 */
export async function findImportance(
  prepared: Prepared,
  { tree, side }: { tree: Tree; side: Side },
  { signal }: FitContext,
): Promise<Importance> {
  const { seed } = prepared.problem;
  const whole = rowsFor(prepared, tree, side);
  const used = usedColumns(tree);
  const narrow = { ...whole, features: whole.features.filter(({ schema }) => used.has(schema.name)) };
  const data = stratifiedSample(narrow, MOST_ROWS, seed);
  const repeats = Math.min(REPEATS.most, Math.max(REPEATS.fewest, Math.round(REPEATS.rowsInAll / data.rows)));

  const [sign, score] = [scoreSign(metricOf(data.target)), scoreTree(tree, data)];
  const losses = new Map([...used].map((column): [string, number[]] => [column, []]));
  const [random, pacer] = [seededRandom(seed), new Pacer(signal)];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const order = shuffle(drawByWeight(data, random), random);
    for (const [index, { schema, values }] of data.features.entries()) {
      const features = data.features.with(index, { schema, values: gather(values, order) });
      losses.get(schema.name)?.push(sign * (score - scoreTree(tree, { ...data, features })));
      if (pacer.due) await pacer.pause();
    }
  }
  return { rows: data.rows, losses };
}

/** As many rows as there are, each about as often as it weighs, so that a shuffled column keeps its weighted mix. */
function drawByWeight({ rows: count, target }: Dataset, random: Random): Int32Array {
  const rows = allRows(count);
  if (!target.weights) return rows;
  const weights = relativeWeights(target, rows);
  let [row, end] = [0, weights[0] - random()];
  return rows.map((draw) => {
    while (end <= draw && row < count - 1) end += weights[++row];
    return row;
  });
}
