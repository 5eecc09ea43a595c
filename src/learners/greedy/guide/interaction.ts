import { sum } from "../../../core/sum.ts";
import { type Dataset, type Feature, isCategory } from "../../../table/dataset.ts";
import { subset } from "../../../table/subset.ts";
import type { Split } from "../../../tree/tree.ts";
import { allowsSplit, type Constraints, onSample } from "../../core/constraints.ts";
import { spacedRows } from "../../core/evenly-spaced.ts";
import { growDepthFirst } from "../../core/growth/builders.ts";
import { Grower } from "../../core/growth/grower.ts";
import { preorder } from "../../core/node.ts";
import { type ColumnTest, splitOfTest } from "../../core/splitters/column-test.ts";
import type { CandidateSplit, NodeSearch, SplitChooser } from "../../core/splitters/search.ts";
import { canCut } from "../../core/splitters/splits.ts";
import { binsOf } from "./bins.ts";
import { MOST_PAIRED_ROWS, type NodeTests } from "./node-tests.ts";

/** Cuts are tried at this many even steps, and then again between the best one's neighbours. */
const STEPS = 8;

/** Puts a column's values in a line, to be cut in two. */
type Key = (value: number) => number;

/** The split on either column that leaves the least impurity once both its children are split on either. */
export async function splitForPair(
  data: Dataset,
  columns: number[],
  node: NodeSearch,
  tests: NodeTests,
): Promise<CandidateSplit | undefined> {
  const features = columns.map((column) => data.features[column]);
  const rows = spacedRows(node.rows, MOST_PAIRED_ROWS).sort();
  const sample = subset({ ...data, features: features.map((feature) => ({ ...feature })) }, rows);
  const impurityUnder = twoLevelImpurity(sample, onSample(node.constraints, rows.length / node.rows.length));
  let best: ColumnTest | undefined;
  let least = Infinity;
  for (const [index, feature] of features.entries()) {
    const key = isCategory(feature) ? contrastKey(feature, features[1 - index], rows, tests) : Number;
    const testAt = (on: Feature, cut: number): ColumnTest => ({
      feature: on,
      goesLeft: (row) => key(on.values[row]) <= cut,
    });
    const keys = sample.features[index].values.map(key).sort();
    const cuts = keys.filter((value, i) => canCut(value, keys[i + 1]));
    for (let [from, to, stride] = [0, cuts.length - 1, Infinity]; stride > 1; ) {
      if (node.pacer.due) await node.pacer.pause();
      stride = Math.ceil((to - from + 1) / STEPS);
      let [centre, lowest] = [from, Infinity];
      for (let at = from + (stride >> 1); at <= to; at += stride) {
        const impurity = await impurityUnder(testAt(sample.features[index], cuts[at]));
        if (impurity < lowest) [centre, lowest] = [at, impurity];
      }
      if (lowest < least) [best, least] = [testAt(feature, cuts[centre]), lowest];
      [from, to] = [Math.max(centre - stride + 1, 0), Math.min(centre + stride - 1, cuts.length - 1)];
    }
  }
  return best && scored(splitOfTest(best, node.rows), node);
}

function twoLevelImpurity(sample: Dataset, constraints: Constraints): (test: ColumnTest) => Promise<number> {
  let first: ColumnTest;
  const chooseSplit: SplitChooser = async (node) =>
    node.rows.length < sample.rows ? node.bestOfAll() : scored(splitOfTest(first, node.rows), node);
  const grower = new Grower(
    sample,
    { ...constraints, maxDepth: 2, maxLeaves: Infinity },
    { chooseSplit },
    {},
  );
  return async (test) => {
    first = test;
    const root = await growDepthFirst(grower);
    return root.split
      ? sum(preorder(root).map(({ split, stats }) => (split ? 0 : stats.impurity)))
      : Infinity;
  };
}

/** Nothing if the split leaves a side too small. */
function scored(
  split: Split,
  { rows, criterion, constraints, partitioner }: NodeSearch,
): CandidateSplit | undefined {
  const [left] = partitioner.divide(split, rows.slice());
  if (!allowsSplit(constraints, left.length, rows.length)) return undefined;
  criterion.reset();
  criterion.move(criterion.sum(left, 0, left.length));
  return { split, score: criterion.score() };
}

/** Orders levels by how much likelier the first row's class is in its part of the other column than in the rest. */
function contrastKey(feature: Feature, other: Feature, rows: Int32Array, tests: NodeTests): Key {
  const { labels, weights } = tests.testOn(rows);
  const { codes } = binsOf(other, rows, 2, 255);
  const classShare = sum(weights.filter((_, i) => labels[i] === 0)) / rows.length;
  const partShare = sum(weights.filter((_, i) => codes[i] === codes[0])) / rows.length;
  const levels = new Map<number, { weight: number; sum: number }>();
  for (const [i, row] of rows.entries()) {
    const level = levels.get(feature.values[row]) ?? { weight: 0, sum: 0 };
    level.weight += weights[i];
    level.sum += weights[i] * (+(labels[i] === 0) - classShare) * (+(codes[i] === codes[0]) - partShare);
    levels.set(feature.values[row], level);
  }
  return (code) => {
    const level = levels.get(code);
    return level ? level.sum / level.weight : 0;
  };
}
