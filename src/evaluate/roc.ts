import { sum } from "../core/sum.ts";
import { allRows, type ClassTarget, type Dataset } from "../table/dataset.ts";
import { countClasses } from "../tree/assemble.ts";
import { sharesOfNodes } from "../tree/outputs.ts";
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
      const score = Number(share.toPrecision(12)); // Rounding in sums of weights must not break a tie.
      const [positives, negatives] = tied[label].get(score) ?? [0, 0];
      if (score > 0) tied[label].set(score, [positives + counts[label], negatives + total - counts[label]]);
    }
  });
  const counts = countClasses(target, allRows(rows));
  return tied.map((steps, label) => curveOf(steps, [counts[label], sum(counts) - counts[label]]));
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
  const strip = (from: RocPoint, to: RocPoint): number =>
    ((to.falseAlarmRate - from.falseAlarmRate) * (to.recall + from.recall)) / 2;
  const area = (curve: RocPoint[]): number => sum(curve.slice(1).map((to, step) => strip(curve[step], to)));
  return mean(curves.filter((curve) => curve.length > 0).map(area));
}
