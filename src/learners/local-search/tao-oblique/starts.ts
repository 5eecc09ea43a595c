import { gaussian, type Random } from "../../../core/random.ts";
import { type Dataset, gather } from "../../../table/dataset.ts";
import { midpoint } from "../../../tree/threshold.ts";
import type { Split } from "../../../tree/tree.ts";
import { allowsSplit, type Limits } from "../../core/constraints.ts";
import { errorUnit } from "../../core/error-unit.ts";
import { growGreedily } from "../../core/growth/builders.ts";
import type { Design } from "../../core/linear/design.ts";
import { splitOfPlane } from "../../core/linear/plane.ts";
import type { Node } from "../../core/node.ts";
import type { NodeSearch, SplitChooser } from "../../core/splitters/search.ts";
import { fitWeightsAt } from "../../core/weights.ts";
import type { FitContext } from "../../learner.ts";
import { classHalves, medianHalves } from "./halves.ts";
import { fitLogistic } from "./logistic.ts";

/** The same for every penalty, which then only decides what the passes keep. */
const START_L1 = 1;
const START_TOLERANCE = 0.02;

/** Chooses a first split for a node, or nothing to leave it a leaf. */
type Divider = (node: NodeSearch) => Split | undefined;

export function growHyperplanes(
  data: Dataset,
  limits: Limits,
  divide: Divider,
  context: FitContext,
): Promise<Node> {
  const chooseSplit: SplitChooser = async (node) => {
    const { rows, pacer, partitioner } = node;
    if (pacer.due) await pacer.pause();
    const split = divide(node);
    return split && allowsSplit(limits, partitioner.divide(split, rows)[0].length, rows.length)
      ? { split }
      : undefined;
  };
  return growGreedily(data, limits, { chooseSplit }, context);
}

/** A random direction, cut at the median so that no branch starts empty. */
export function randomDivider(design: Design, random: Random): Divider {
  return ({ rows, partitioner }) => {
    const form = design.formOf(Float64Array.from({ length: design.width }, () => gaussian(random)));
    if (!form || rows.length < 4) return undefined;
    const sums = partitioner.sums(form.terms, rows).sort();
    const half = rows.length >> 1;
    return { kind: "oblique", terms: form.terms, threshold: midpoint(sums[half - 1], sums[half]) };
  };
}

/** Divides the targets in two, and finds the hyperplane that tells the halves apart. */
export function targetDivider({ target }: Dataset, design: Design, random: Random): Divider {
  return (node) => {
    const rows = design.sample(node.rows.length).map((position) => node.rows[position]);
    const matrix = design.matrixOf(rows);
    const labelsOf = (labels: Int32Array): Int32Array => rows.map((row) => labels[row]);
    const halves =
      target.task === "classification"
        ? classHalves(matrix, labelsOf(target.labels), target.classes.length, random)
        : medianHalves(gather(target.values, rows));
    const signedWeights = fitWeightsAt(target, rows).map((weight, i) => weight * halves[i]);
    const model = { weights: new Float64Array(design.width), bias: 0 };
    fitLogistic(matrix, signedWeights, model, START_L1 * errorUnit(target), START_TOLERANCE);
    return splitOfPlane(design, model, 1);
  };
}
