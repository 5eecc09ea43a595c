import { placeOnAxis, rowsLeftOf } from "../../src/learners/metatree/axis.ts";
import { binPlaces, binRows } from "../../src/learners/metatree/bins.ts";
import type { Evidence } from "../../src/learners/metatree/evidence.ts";
import { OFF_AXIS } from "../../src/learners/metatree/kernels/axis.ts";
import { cutOf } from "../../src/learners/metatree/scan.ts";
import { allRows, type ClassTarget, type Dataset } from "../../src/table/dataset.ts";
import { featureLookup } from "../../src/tree/route.ts";
import { finisher } from "./finish.ts";

/** A subtree's held-out score if it were cut off after 0, 1, 2... more levels. */
export type ValueByDepth = number[];

/**
 * What the network is trained to predict. Each candidate is made, its sides are finished greedily to the
 * remaining depth, and the subtree is scored on rows that the evidence never saw.
 */
export function heldOutValues(
  evidence: Evidence,
  heldOut: Dataset<ClassTarget>,
): { cuts: ValueByDepth[][]; stop: number } {
  const { classes, depthLeft } = evidence;
  const scans = evidence.columns.map(({ scan }) => scan);
  const lookup = featureLookup(heldOut.features);
  const places = scans.map(({ axis }) => placeOnAxis(axis, lookup(axis.feature.schema.name).values));
  const classCount = classes.totals.length;
  const train = {
    ...binRows(scans, classes.labels.length),
    labels: classes.labels,
    order: allRows(classes.labels.length),
  };
  const test = {
    ...binPlaces(scans, places),
    // A class that the node lacks gets -1, which no leaf predicts.
    labels: heldOut.target.labels.map((label) => classes.original.indexOf(label)),
    order: allRows(heldOut.rows),
  };
  const finish = finisher(train, test, classCount);
  const [trainRows, testRows] = [train.order.length, test.order.length];

  const cuts = evidence.columns.map(({ scan, cuts }, column) =>
    cuts.map(({ index }) => {
      const { position, missingLeft } = cutOf(scan, index);
      const { rows, known } = scan.axis;
      const trainSplit = rowsLeftOf(scan.axis, { position, missingLeft });
      const offAxisLeft = known < rows.length ? missingLeft : 2 * trainSplit > trainRows;
      train.order.set(rows);
      if (missingLeft) {
        train.order.set(rows.subarray(known));
        train.order.set(rows.subarray(0, known), rows.length - known);
      }
      const testSplit = putLeftFirst(test.order, places[column], position, offAxisLeft);
      const sums = new Array<number>(depthLeft).fill(0);
      finish(0, trainSplit, 0, testSplit, 0, sums);
      finish(trainSplit, trainRows, testSplit, testRows, 0, sums);
      return sums.map((sum) => sum / testRows);
    }),
  );
  const asLeaf = [0];
  finish(0, trainRows, 0, testRows, 0, asLeaf);
  return { cuts, stop: asLeaf[0] / testRows };
}

/** Fills `order` with the rows left of a cut and then the rest, and counts the former. */
function putLeftFirst(order: Int32Array, places: Int32Array, position: number, offAxisLeft: boolean): number {
  let first = 0;
  for (let row = 0, last = order.length - 1; row < order.length; row++) {
    const goesLeft = places[row] === OFF_AXIS ? Number(offAxisLeft) : (places[row] - position) >>> 31;
    order[first] = order[last] = row;
    first += goesLeft;
    last -= 1 - goesLeft;
  }
  return first;
}
