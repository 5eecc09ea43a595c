import type { Pacer } from "../../../core/pacer.ts";
import { gaussian, type Random } from "../../../core/random.ts";
import { allRows, type Dataset, gather } from "../../../table/dataset.ts";
import { midpoint } from "../../../tree/threshold.ts";
import { instanceWeights } from "../../core/instance-weights.ts";
import type { Design } from "../../core/linear/design.ts";
import { hyperplaneTest, testOfPlane } from "../../core/linear/plane.ts";
import type { SearchNode, Test } from "../node.ts";
import { RowPartitioner } from "../row-partitioner.ts";
import { classHalves, medianHalves } from "./halves.ts";
import { fitLogistic } from "./logistic.ts";

/** The same for every penalty, which then only decides what the passes keep. */
const START_L1 = 1;
const START_TOLERANCE = 0.02;

/** Chooses a first test for a node's rows, or nothing to leave it a leaf. */
export type Divider = (rows: Int32Array) => Test | undefined;

export async function growHyperplanes(
  data: Dataset,
  maxDepth: number,
  minLeaf: number,
  divide: Divider,
  pacer: Pacer,
): Promise<SearchNode> {
  const partitioner = new RowPartitioner(data.rows);
  const targets = data.target.task === "classification" ? data.target.labels : data.target.values;
  const root: SearchNode = { terms: 0 };
  const queue = [{ node: root, rows: allRows(data.rows), depth: 0 }];
  for (const { node, rows, depth } of queue) {
    if (pacer.due) await pacer.pause();
    if (depth >= maxDepth || rows.every((row) => targets[row] === targets[rows[0]])) continue;
    const test = divide(rows);
    const leftCount = test ? partitioner.partition(test, rows) : 0;
    if (!test || Math.min(leftCount, rows.length - leftCount) < minLeaf) continue;
    node.fork = { test, left: { terms: 0 }, right: { terms: 0 } };
    queue.push(
      { node: node.fork.left, rows: rows.subarray(0, leftCount), depth: depth + 1 },
      { node: node.fork.right, rows: rows.subarray(leftCount), depth: depth + 1 },
    );
  }
  return root;
}

/** A random direction, cut at the median so that no branch starts empty. */
export function randomDivider(design: Design, random: Random): Divider {
  return (rows) => {
    const form = design.formOf(Float64Array.from({ length: design.width }, () => gaussian(random)));
    if (!form || rows.length < 4) return undefined;
    const sums = form.sums(rows).slice(0, rows.length).sort();
    return hyperplaneTest(form, midpoint(sums[(rows.length >> 1) - 1], sums[rows.length >> 1]));
  };
}

/** Parts the targets in two, and finds the hyperplane that tells the parts apart. */
export function targetDivider({ target }: Dataset, design: Design, random: Random): Divider {
  const weights = target.task === "classification" ? instanceWeights(target) : [];
  return (nodeRows) => {
    const rows = design.sample(nodeRows.length).map((position) => nodeRows[position]);
    const matrix = design.matrixOf(rows);
    const signedWeights =
      target.task === "classification"
        ? classHalves(
            matrix,
            rows.map((row) => target.labels[row]),
            weights,
            random,
          )
        : medianHalves(gather(target.values, rows));
    const model = { weights: new Float64Array(design.width), bias: 0 };
    fitLogistic(matrix, signedWeights, model, START_L1, START_TOLERANCE);
    return testOfPlane(design, model, 1);
  };
}
