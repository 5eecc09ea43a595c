import { sum } from "../core/sum.ts";
import { allRows, type ClassTarget, type Dataset } from "../table/dataset.ts";
import { countClasses } from "../tree/assemble.ts";
import { type Predictor, treesOf } from "../tree/ensemble.ts";
import type { RiskGroup } from "../tree/flagging.ts";
import { meanRisks, sharesOfNodes } from "../tree/outputs.ts";
import { rounded } from "../tree/rates.ts";
import { visitNodes } from "../tree/route.ts";
import type { Tree } from "../tree/tree.ts";
import { mean } from "./metrics.ts";

export interface RocPoint {
  recall: number;
  falseAlarmRate: number;
  /** The share of all the rows, which a gains curve plots recall against. */
  flagged: number;
}

/** The weight of the rows that are of one class, and of the others. */
type Step = [positives: number, negatives: number];

/**
 * `roc_curve(drop_intermediate=False)` for each class: a point for each of its probabilities, highest first. Empty
 * without rows of both kinds. `target` must number the classes as the tree does.
 */
export function rocCurves(tree: Tree, { features, rows }: Dataset, target: ClassTarget): RocPoint[][] {
  const sharesOf = sharesOfNodes(tree);
  const tied = target.classes.map(() => new Map<number, Step>());
  visitNodes(tree, features, rows, (node, reaching) => {
    if (tree.nodes[node].split || reaching.length === 0) return;
    const counts = countClasses(target, reaching);
    const total = sum(counts);
    for (const [label, share] of sharesOf(node)) {
      const score = rounded(share);
      const [positives, negatives] = tied[label].get(score) ?? [0, 0];
      if (score > 0) tied[label].set(score, [positives + counts[label], negatives + total - counts[label]]);
    }
  });
  const counts = countClasses(target, allRows(rows));
  return tied.map((steps, label) => curveOf(steps, [counts[label], sum(counts) - counts[label]]));
}

/** Each row's probability of a class, by its leaf or by an ensemble's mean. */
export function risksOf(predictor: Predictor, { features, rows }: Dataset, positive: string): Float64Array {
  return meanRisks(treesOf(predictor), features, rows, predictor.classes.indexOf(positive));
}

/** The curve of one class against the rest, from each row's risk of it. */
export function rocCurve(risks: Float64Array, target: ClassTarget, positive: string): RocPoint[] {
  const groups = groupByRisk(risks, target, positive);
  const steps = groups.map(({ positives, weight }): Step => [positives, weight - positives]);
  const totals: Step = [sum(steps.map(([positives]) => positives)), sum(steps.map(([, others]) => others))];
  return curveOf(new Map(groups.map(({ risk }, group) => [risk, steps[group]])), totals);
}

/** The rows that have each risk, in no order. */
export function groupByRisk(risks: Float64Array, target: ClassTarget, positive: string): RiskGroup[] {
  const label = target.classes.indexOf(positive);
  const groups = new Map<number, RiskGroup>();
  for (let row = 0; row < risks.length; row++) {
    const risk = risks[row];
    const weight = target.weights ? target.weights[row] : 1;
    const group = groups.get(risk) ?? { risk, positives: 0, weight: 0 };
    if (group.weight === 0) groups.set(risk, group);
    group.weight += weight;
    if (target.labels[row] === label) group.positives += weight;
  }
  return [...groups.values()];
}

function curveOf(tied: Map<number, Step>, [positives, negatives]: Step): RocPoint[] {
  if (positives === 0 || negatives === 0) return [];
  let [caught, alarms] = [0, 0];
  const steps = [...tied].sort(([a], [b]) => b - a).map(([, step]) => step);
  const curve = [[0, 0], ...steps].map((step) => {
    caught += step[0];
    alarms += step[1];
    const flagged = (caught + alarms) / (positives + negatives);
    return { recall: caught / positives, falseAlarmRate: alarms / negatives, flagged };
  });
  // Any rows that are left have a probability of zero.
  const last = curve[steps.length];
  const isWhole = Math.min(last.recall, last.falseAlarmRate) > 1 - 1e-12;
  return curve.toSpliced(isWhole ? -1 : curve.length, 1, { recall: 1, falseAlarmRate: 1, flagged: 1 });
}

/** `roc_auc_score(multi_class="ovr")`, over the classes that occur. NaN if only one does. */
export function macroAuc(curves: RocPoint[][]): number {
  return mean(curves.filter((curve) => curve.length > 0).map(areaUnder));
}

export function areaUnder(curve: RocPoint[]): number {
  const strip = (from: RocPoint, to: RocPoint): number =>
    ((to.falseAlarmRate - from.falseAlarmRate) * (to.recall + from.recall)) / 2;
  return sum(curve.slice(1).map((to, step) => strip(curve[step], to)));
}

/** What a list of the riskiest `share` of the rows catches. Where it ends among equal risks, those count in proportion. */
export function recallAtShare(curve: RocPoint[], share: number): number {
  const past = curve.findIndex(({ flagged }) => flagged >= share);
  const [from, to] = [curve[past - 1], curve[past]];
  return from.recall + ((to.recall - from.recall) * (share - from.flagged)) / (to.flagged - from.flagged);
}
