import type { ClassTarget, NumberTarget, Target } from "../../table/dataset.ts";
import { instanceWeights } from "../core/instance-weights.ts";
import { type Scale, scaleOf } from "../core/linear/scale.ts";
import type { Leaf } from "./node.ts";

/** Finds a leaf's parameters for the rows that reach it, of which there is at least one. */
export type LeafFitter = (rows: Int32Array) => Leaf;

/** For each class, the leaf that predicts it. An error loses its row's weight: 1, unless there are costs. */
export function leavesByClass(target: ClassTarget): Leaf[] {
  const { labels, classes } = target;
  const weights = Float64Array.from(instanceWeights(target));
  return classes.map((_, predicted) => ({
    score(rows, losses) {
      let sum = 0;
      for (let i = 0; i < rows.length; i++) {
        const label = labels[rows[i]];
        const loss = +(label !== predicted) * weights[label];
        losses[rows[i]] = loss;
        sum += loss;
      }
      return sum;
    },
  }));
}

/** Each leaf predicts its first heaviest class. */
export function classLeaves(target: ClassTarget): LeafFitter {
  const { labels, classes } = target;
  const weights = Float64Array.from(instanceWeights(target));
  const leaves = leavesByClass(target);
  const counts = new Int32Array(classes.length);
  return (rows) => {
    counts.fill(0);
    for (let i = 0; i < rows.length; i++) counts[labels[rows[i]]]++;
    let heaviest = 0;
    for (let label = 1; label < counts.length; label++)
      if (counts[label] * weights[label] > counts[heaviest] * weights[heaviest]) heaviest = label;
    return leaves[heaviest];
  };
}

/** A regression target in standard deviations, so that a penalty means the same whatever the units. */
export interface StandardTarget extends Scale {
  values: Float64Array;
}

export function standardise({ values }: NumberTarget): StandardTarget {
  const scale = scaleOf(values, values[0]);
  const spread = scale.spread || 1;
  return { ...scale, spread, values: values.map((value) => value / spread - scale.centre / spread) };
}

/** Each leaf predicts its mean, and loses the squared error. */
export function meanLeaves({ values }: StandardTarget): LeafFitter {
  return (rows) => {
    let total = 0;
    for (let i = 0; i < rows.length; i++) total += values[rows[i]];
    return constantLeaf(values, total / rows.length);
  };
}

function constantLeaf(values: Float64Array, predicted: number): Leaf {
  return {
    score(rows, losses) {
      let sum = 0;
      for (let i = 0; i < rows.length; i++) {
        const error = values[rows[i]] - predicted;
        losses[rows[i]] = error * error;
        sum += error * error;
      }
      return sum;
    },
  };
}

/** The leaf that predicts a given class, or a given value in the target's own units. */
export function fixedLeaf(target: Target, label: string | number): Leaf {
  if (target.task === "classification") return leavesByClass(target)[target.classes.indexOf(String(label))];
  const { values, centre, spread } = standardise(target);
  return constantLeaf(values, Number(label) / spread - centre / spread);
}
