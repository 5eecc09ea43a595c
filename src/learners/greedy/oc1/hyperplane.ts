import type { Random } from "../../../core/random.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { instanceWeights } from "../../core/instance-weights.ts";
import { Design } from "../../core/linear/design.ts";
import { Perturbation, type PlaneObjective } from "../../core/linear/perturbation.ts";
import { obliqueCutter, planeOfSplit, randomPlane } from "../../core/linear/plane.ts";
import type { SplitChooser } from "../../core/search.ts";
import { twoing } from "./twoing.ts";

export interface Effort {
  restarts: number;
  jumps: number;
}

/** The direction is searched for on this many of a node's rows. The cut across it is chosen on all. */
const MOST_SEARCHED = 2000;

/** Takes the best split on one column, unless a climb from it or from a random plane ends strictly higher. */
export function hyperplaneChooser(
  { features, rows, target }: Dataset<ClassTarget>,
  { restarts, jumps }: Effort,
  random: Random,
): SplitChooser {
  const design = new Design(features, rows);
  const cutAcross = obliqueCutter(design, rows);
  const weights = instanceWeights(target);
  return async (node) => {
    const axis = await node.bestOfAll();
    const sample = design.sample(node.rows.length, MOST_SEARCHED).map((position) => node.rows[position]);
    // A plane can part this few rows almost any way.
    if (!axis || design.width < 2 || sample.length <= 2 * design.width) return axis;
    const labels = sample.map((row) => target.labels[row]);
    const search = new Perturbation(design.matrixOf(sample), twoingOf(labels, weights));
    let best = axis;
    for (let start = 0; start <= restarts; start++) {
      const plane = start === 0 ? planeOfSplit(design, axis.split) : randomPlane(design.width, random);
      await node.pacer.finish(search.climb(plane, jumps, random));
      best = cutAcross(plane.weights, node, best.score) ?? best;
    }
    return best;
  };
}

function twoingOf(labels: Int32Array, weights: number[]): PlaneObjective {
  const totals = new Float64Array(weights.length);
  for (const label of labels) totals[label] += weights[label];
  const classes = [...totals.keys()].filter((label) => totals[label] > 0);
  return {
    slots: labels,
    amounts: Float64Array.from(labels, (label) => weights[label]),
    slotCount: weights.length,
    score: (left) => twoing(left, totals, classes),
    steepest: 2 * Math.max(...classes.map((label) => weights[label])),
    penalty: 0,
  };
}
