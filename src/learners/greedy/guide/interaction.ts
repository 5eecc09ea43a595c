import { type Dataset, type Feature, isCategory, subset } from "../../../table/dataset.ts";
import { featureLookup, partitionRows, routerFor } from "../../../tree/route.ts";
import type { Split } from "../../../tree/tree.ts";
import { type ColumnTest, splitOfTest } from "../../core/column-test.ts";
import { spacedRows } from "../../core/evenly-spaced.ts";
import { growGreedily } from "../../core/grow.ts";
import { preorder } from "../../core/pruning/cost-complexity.ts";
import type { CandidateSplit, NodeSearch } from "../../core/search.ts";
import { canCut } from "../../core/splits.ts";
import { cartCriterion } from "../cart/grow.ts";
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
  const minLeaf = Math.ceil((node.minLeaf * rows.length) / node.rows.length);
  const impurityUnder = twoLevelImpurity(sample, minLeaf);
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
  return best && scored(splitOfTest(best, node.rows), features, node);
}

function twoLevelImpurity(sample: Dataset, minLeaf: number): (test: ColumnTest) => Promise<number> {
  const criterion = cartCriterion(sample.target);
  return async (test) => {
    const chooseSplit = async (node: NodeSearch): Promise<CandidateSplit | undefined> =>
      node.rows.length < sample.rows
        ? node.bestOfAll()
        : scored(splitOfTest(test, node.rows), sample.features, node);
    const root = await growGreedily(sample, { criterion, maxDepth: 2, minLeaf, chooseSplit }, {});
    return root.split
      ? preorder(root).reduce((sum, { split, cost }) => (split ? sum : sum + cost), 0)
      : Infinity;
  };
}

/** Nothing if the split leaves a side too small. */
function scored(
  split: Split,
  features: Feature[],
  { rows, criterion, minLeaf }: NodeSearch,
): CandidateSplit | undefined {
  const [left] = partitionRows(rows.slice(), routerFor(split, featureLookup(features)), 2);
  criterion.division.reset();
  criterion.division.move(criterion.tally(left, 0, left.length));
  const score = criterion.division.score(minLeaf);
  return score > -Infinity ? { split, score } : undefined;
}

/** Orders levels by how much likelier the first row's class is in its part of the other column than in the rest. */
function contrastKey(feature: Feature, other: Feature, rows: Int32Array, tests: NodeTests): Key {
  const { labels } = tests.testOn(rows);
  const { codes } = binsOf(other, rows, 2, 255);
  const classShare = labels.filter((label) => label === 0).length / rows.length;
  const partShare = codes.filter((code) => code === codes[0]).length / rows.length;
  const levels = new Map<number, { rows: number; sum: number }>();
  for (const [i, row] of rows.entries()) {
    const level = levels.get(feature.values[row]) ?? { rows: 0, sum: 0 };
    level.rows++;
    level.sum += (+(labels[i] === 0) - classShare) * (+(codes[i] === codes[0]) - partShare);
    levels.set(feature.values[row], level);
  }
  return (code) => {
    const level = levels.get(code);
    return level ? level.sum / level.rows : 0;
  };
}
