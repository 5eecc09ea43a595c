import { joined } from "../../core/joined.ts";
import { type Placed, placeRows } from "./bins.ts";
import { weightAt } from "./kernels/rows.ts";
import type { GrowingNode } from "./node.ts";
import type { Outcomes } from "./outcomes.ts";
import type { AxisScan } from "./scan.ts";

/** A plan may predict only this many of a node's classes, the heaviest. */
const MOST_CLASSES = 16;
/** More synthetic rows than this at a node add cost and no precision. */
const MOST_SYNTHETIC = 2048;

/** A node as its plans see it. If it is large, its real rows are a sample, and `minLeaf` is scaled to that. */
export interface NodeContext extends Omit<GrowingNode, "data"> {
  scans: AxisScan[];
  outcomes: Outcomes;
  placed: Placed;
}

/** A node's real and synthetic rows together, with the cells that kernels/plan.ts describes. */
export interface Pool extends Pick<Placed, "slots" | "places"> {
  cells: Float64Array;
  width: number;
}

export function poolRows({ scans, outcomes, placed, teacher }: NodeContext): Pool {
  const listed = teacher?.rows.subarray(0, MOST_SYNTHETIC) ?? new Int32Array();
  const { labels, amounts, weights, classes } = outcomes;
  const classCount = Math.min(classes.length, MOST_CLASSES);
  const width = 3 + 2 * classCount;
  const cells = new Float64Array((placed.rows + listed.length) * width);
  for (let row = 0; row < placed.rows; row++) {
    cells[row * width] = 1;
    for (const half of [row * width + 1, row * width + 2 + classCount]) {
      cells[half] = weightAt(weights, row);
      if (labels[row] < classCount) cells[half + 1 + labels[row]] = amounts[row];
    }
  }
  if (!teacher || listed.length === 0) return { ...placed, cells, width };

  const worth = ((teacher.worth * teacher.rows.length) / listed.length) * outcomes.weightScale;
  const { classes: taught, centre, scale } = teacher.outcomes;
  const own = taught.map((label) => classes.slice(0, classCount).indexOf(label));
  for (let i = 0, pooled = placed.rows * width + 1; i < listed.length; i++, pooled += width) {
    const weight = worth * weightAt(teacher.weights, listed[i]);
    for (let k = 0; k < taught.length; k++) {
      const prediction = teacher.predictions[listed[i] * taught.length + k];
      if (scale > 0) {
        cells[pooled] = weight;
        cells[pooled + 1] = (weight * (centre - outcomes.centre + scale * prediction)) / outcomes.scale;
      } else {
        cells[pooled] += weight * prediction;
        if (own[k] >= 0) cells[pooled + 1 + own[k]] = weight * prediction;
      }
    }
  }
  const synthetic = placeRows(scans, teacher.lookup, listed);
  return {
    slots: joined(Uint8Array, [placed.slots, synthetic.slots]),
    places: placed.places.map((places, column) => joined(Int32Array, [places, synthetic.places[column]])),
    cells,
    width,
  };
}
