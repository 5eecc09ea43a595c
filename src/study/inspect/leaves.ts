import type { Interval } from "../../evaluate/intervals.ts";
import { mae, rmse, weightedMean } from "../../evaluate/metrics.ts";
import { predictionsOf } from "../../evaluate/score.ts";
import { designOf, surveyMean, surveyShare } from "../../evaluate/survey.ts";
import { allRows, type Dataset, gather, type Target } from "../../table/dataset.ts";
import type { ColumnSchema } from "../../table/table.ts";
import { totalWeight } from "../../table/weights.ts";
import { describeAction, describePrediction } from "../../tree/describe.ts";
import { visitNodes } from "../../tree/route.ts";
import { rulesOfLeaves } from "../../tree/rule.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Prepared, Side } from "../problem/problem.ts";
import { alignedWith, rowsFor } from "./saved-tree.ts";

/** Of the training or the held-out rows that reach a leaf. A figure that the rows cannot give is NaN. */
export interface LeafFigures {
  rows: number;
  /** What those rows weigh, and its share of all that do. Every figure below goes by weight. */
  weight: number;
  share: number;
  /** The positive class's rate; without one, the share that the leaf gets right; for regression, the mean. */
  value: number;
  /** Wilson's for a share, and Student's for a mean. Both allow for weights and groups. */
  interval?: Interval;
  /** For classes: the weight that `value` counts. */
  hits?: number;
  /** With a positive class: `value` over that of all the rows. */
  lift?: number;
  /** With a positive class: this leaf and all above it, as a share of all the weight and of that class. */
  covered?: number;
  caught?: number;
  /** For regression: how far the tree's predictions are off. */
  rmse?: number;
  mae?: number;
}

export interface LeafLine extends Record<Side, LeafFigures> {
  /** From 1, left to right, as in the rules and the SQL. */
  number: number;
  name?: string;
  conditions: string[];
  /** A class, a mean, or a linear leaf's formula. */
  prediction: string;
  /** What a tree with a class to catch does there. */
  action?: string;
}

/** Plain data. The rows are counted as `predict` and the SQL route them, whatever counts the tree holds. */
export interface LeafTable {
  /** What a leaf's `value` is. */
  kind: "risk" | "accuracy" | "mean";
  target: ColumnSchema;
  positive?: string;
  /** The column of row weights. */
  weight?: string;
  logTarget?: boolean;
  /** The name of the file that the test rows come from, unless they were held out. */
  testFile?: string;
  /** By the training rows: the highest risk or mean first, or else the heaviest leaf. */
  lines: LeafLine[];
  overall: Record<Side, LeafFigures>;
}

export function tabulateLeaves(prepared: Prepared, given: Tree): LeafTable {
  const tree = alignedWith(prepared, given);
  const positive = classToRank(prepared.train.target);
  const kind = tree.task === "regression" ? "mean" : positive === undefined ? "accuracy" : "risk";
  const [train, test] = (["train", "test"] as const).map((side) =>
    measureNodes(tree, rowsFor(prepared, tree, side), positive),
  );
  const lines = Array.from(rulesOfLeaves(tree), ({ leaf, conditions }, place): LeafLine => {
    const node = tree.nodes[leaf];
    return {
      number: place + 1,
      name: node.name,
      conditions,
      prediction: describePrediction(tree, node),
      action: describeAction(tree, node),
      train: train.leaves[leaf],
      test: test.leaves[leaf],
    };
  });
  // An order by the held-out rates would be fitted to them, and so flatter the share that is caught.
  const rank = ({ train: { rows, share, value } }: LeafLine): number =>
    rows === 0
      ? -Number.MAX_VALUE
      : kind === "mean"
        ? value
        : Number((kind === "risk" ? value : share).toPrecision(12));
  lines.sort((a, b) => rank(b) - rank(a) || b.train.share - a.train.share);

  const overall = { train: train.overall, test: test.overall };
  if (kind === "risk") for (const side of ["train", "test"] as const) addGains(lines, side, overall[side]);
  const { schema: target, weightColumn: weight } = prepared.train.target;
  const { logTarget } = tree;
  return { kind, target, positive, weight, logTarget, testFile: prepared.testFile?.name, lines, overall };
}

/** Of two classes, one's rate says all. Of more, it takes the user's choice to single one out. */
function classToRank(target: Target): string | undefined {
  if (target.task === "regression") return undefined;
  return target.classes.length === 2 ? target.goal?.positive : target.positive;
}

/** `leaves` is indexed as the tree's nodes are. */
function measureNodes(
  tree: Tree,
  data: Dataset,
  positive?: string,
): { leaves: LeafFigures[]; overall: LeafFigures } {
  const { target } = data;
  const predicted = predictionsOf(tree, data);
  const [total, design] = [totalWeight(target, allRows(data.rows)), designOf(data)];
  const measure = (rows: Int32Array): LeafFigures => {
    const weight = totalWeight(target, rows);
    const size = { rows: rows.length, weight, share: weight / total };
    if (target.task === "classification") {
      const isHit = (row: number): boolean =>
        target.classes[target.labels[row]] === (positive ?? tree.classes[predicted[row]]);
      const hits = totalWeight(target, rows.filter(isHit));
      const { value, ...interval } = surveyShare(rows, isHit, design);
      return { ...size, value, interval: weight > 0 ? interval : undefined, hits };
    }
    const [actual, answers] = [gather(target.values, rows), gather(predicted, rows)];
    const weights = target.weights && gather(target.weights, rows);
    return {
      ...size,
      value: weightedMean(actual, weights),
      interval: surveyMean([rows], target.values, design),
      rmse: weight > 0 ? rmse(actual, answers, weights) : Number.NaN,
      mae: mae(actual, answers, weights),
    };
  };
  const leaves: LeafFigures[] = [];
  visitNodes(tree, data.features, data.rows, (node, rows) => {
    if (!tree.nodes[node].split) leaves[node] = measure(rows);
  });
  return { leaves, overall: measure(allRows(data.rows)) };
}

function addGains(lines: LeafLine[], side: Side, overall: LeafFigures): void {
  let [weight, hits] = [0, 0];
  for (const { [side]: figures } of lines) {
    weight += figures.weight;
    hits += figures.hits ?? 0;
    figures.lift = figures.value / overall.value;
    figures.covered = Math.min(1, weight / overall.weight);
    figures.caught = Math.min(1, hits / (overall.hits ?? 0));
  }
}
