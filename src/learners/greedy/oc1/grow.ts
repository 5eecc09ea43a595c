import { type Random, seededRandom } from "../../../core/random.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { isLopsided } from "../../core/error-unit.ts";
import type { GrowthRules } from "../../core/growth/grower.ts";
import { Design } from "../../core/linear/design.ts";
import { Perturbation, type PlaneObjective } from "../../core/linear/perturbation.ts";
import { obliqueCutter, planeOfSplit, randomPlane } from "../../core/linear/plane.ts";
import { growPruned, type PruningOptions } from "../../core/pruning/grow-pruned.ts";
import type { SplitChooser } from "../../core/splitters/search.ts";
import { fitWeightsAt } from "../../core/weights.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { Twoing, twoing } from "./twoing.ts";

interface Options extends PruningOptions {
  restarts: number;
  jumps: number;
}

/** The direction is searched for on this many of a node's rows. The cut across it is chosen on all. */
const MOST_SEARCHED = 2000;

/** OC1 (Murthy, Kasif and Salzberg 1994). */
export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  const rulesFor = (rows: Dataset<ClassTarget>): GrowthRules => ({
    criterion: isLopsided(rows.target) ? undefined : new Twoing(rows.target),
    chooseSplit: hyperplaneChooser(rows, options, seededRandom(options.seed)),
  });
  const folds = { count: 5, enoughHeldOut: 1000 };
  return growPruned(data, options, { rulesFor, measure: "loss", folds, standardErrors: 0 }, context);
}

/** Takes the best split on one column, unless a climb from it or from a random plane ends strictly higher. */
function hyperplaneChooser(
  { features, rows, target }: Dataset<ClassTarget>,
  { restarts, jumps }: Options,
  random: Random,
): SplitChooser {
  const design = new Design(features, rows);
  const cutAcross = obliqueCutter(design, rows);
  return async (node) => {
    const axis = await node.bestOfAll();
    const sample = design.sample(node.rows.length, MOST_SEARCHED).map((position) => node.rows[position]);
    // A plane can divide this few rows almost any way.
    if (!axis || design.width < 2 || sample.length <= 2 * design.width) return axis;
    const search = new Perturbation(design.matrixOf(sample), twoingOf(target, sample));
    let best = axis;
    for (let start = 0; start <= restarts; start++) {
      const plane = start === 0 ? planeOfSplit(design, axis.split) : randomPlane(design.width, random);
      await node.pacer.finish(search.climb(plane, jumps, random));
      best = cutAcross(plane.weights, node, best.score) ?? best;
    }
    return best;
  };
}

function twoingOf(target: ClassTarget, rows: Int32Array): PlaneObjective {
  const slots = rows.map((row) => target.labels[row]);
  const amounts = fitWeightsAt(target, rows);
  const totals = new Float64Array(target.classes.length);
  for (const [i, label] of slots.entries()) totals[label] += amounts[i];
  const classes = [...totals.keys()].filter((label) => totals[label] > 0);
  return {
    slots,
    amounts,
    slotCount: totals.length,
    score: (left) => twoing(left, totals, classes),
    steepness: 2,
    penalty: 0,
  };
}
