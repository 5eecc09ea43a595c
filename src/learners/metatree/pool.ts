import { joined } from "../../core/joined.ts";
import { type Dataset, gather } from "../../table/dataset.ts";
import { type FeatureLookup, featureLookup } from "../../tree/route.ts";
import { type Axis, slotsOf } from "./axis.ts";
import { weightAt } from "./kernels/rows.ts";
import { cellWidth, POOLED, realAt } from "./kernels/tally.ts";
import type { Teacher } from "./node.ts";
import type { Outcomes } from "./outcomes.ts";
import { keysOf } from "./scan.ts";

/** A plan may predict only this many of a node's classes, the heaviest. */
const MOST_CLASSES = 16;
/** A single-precision float counts exactly to twice this. */
const EXACT_STEPS = 2 ** 23;

/** A node's real rows, or a sample of them, and then its synthetic ones, in the form that kernels/tally.ts describes. */
export interface Pool {
  rows: number;
  realRows: number;
  /** `[column][row]` */
  keys: Float64Array;
  slots: Uint16Array;
  cells: Float32Array;
  costs: Float32Array;
  weight: number;
  realWeight: number;
}

export function poolRows(axes: Axis[], real: Dataset, outcomes: Outcomes, teacher?: Teacher): Pool {
  const listed = teacher?.rows ?? new Int32Array();
  const rows = real.rows + listed.length;
  const lookups = [featureLookup(real.features)];
  if (teacher)
    lookups.push((name) => ({
      ...teacher.lookup(name),
      values: gather(teacher.lookup(name).values, listed),
    }));
  const keys = keysIn(axes, lookups);
  const costs = outcomes.costs.slice(0, MOST_CLASSES);
  const sums = new Float64Array(rows * cellWidth(costs.length));
  writeReal(sums, outcomes, costs.length);
  if (teacher)
    writeSynthetic(sums.subarray(real.rows * cellWidth(costs.length)), outcomes, costs.length, teacher);
  const slots = slotsOf(axes, keys);
  return {
    rows,
    realRows: real.rows,
    keys,
    slots,
    costs,
    realWeight: outcomes.sums[0],
    ...inExactSteps(sums, rows),
  };
}

/** The `[column][row]` keys of the rows of one table, and then of the next. */
export function keysIn(axes: Axis[], tables: FeatureLookup[]): Float64Array {
  const parts = axes.flatMap(({ feature, levels }) =>
    tables.map((lookup) => keysOf(lookup(feature.schema.name).values, levels)),
  );
  return joined(Float64Array, parts);
}

function writeReal(cells: Float64Array, { labels, amounts, weights }: Outcomes, classCount: number): void {
  const [width, real] = [cellWidth(classCount), realAt(classCount)];
  for (let row = 0, at = 0; row < labels.length; row++, at += width) {
    cells[at] = 1;
    cells[at + POOLED] = cells[at + real] = weightAt(weights, row);
    if (labels[row] >= classCount) continue;
    cells[at + POOLED + 1 + labels[row]] = cells[at + real + 1 + labels[row]] = amounts[row];
  }
}

function writeSynthetic(cells: Float64Array, outcomes: Outcomes, classCount: number, teacher: Teacher): void {
  const width = cellWidth(classCount);
  const { rows: listed } = teacher;
  const worth = teacher.worth * outcomes.weightScale;
  const { classes: taught, centre, scale } = teacher.outcomes;
  const own = taught.map((label) => outcomes.classes.slice(0, classCount).indexOf(label));
  for (let i = 0, pooled = POOLED; i < listed.length; i++, pooled += width) {
    const weight = worth * weightAt(teacher.weights, listed[i]);
    for (let k = 0; k < taught.length; k++) {
      const prediction = teacher.predictions[listed[i] * taught.length + k];
      if (scale > 0) {
        cells[pooled] = weight;
        cells[pooled + 1] =
          (weight * (centre - outcomes.centre + scale * prediction)) / (outcomes.scale || 1);
      } else {
        cells[pooled] += weight * prediction;
        if (own[k] >= 0) cells[pooled + 1 + own[k]] = weight * prediction;
      }
    }
  }
}

/** Rounds cells to a step in which their sums are exact, so that one tally less another leaves nothing behind. */
function inExactSteps(sums: Float64Array, rows: number): Pick<Pool, "cells" | "weight"> {
  const width = sums.length / rows;
  let weight = 0;
  for (let at = POOLED; at < sums.length; at += width) weight += sums[at];
  const step = 2 ** Math.ceil(Math.log2(weight / EXACT_STEPS));
  const cells = new Float32Array(sums.length);
  for (let i = 0; i < sums.length; i++) cells[i] = Math.floor(sums[i] / step + 0.5) * step;
  return { cells, weight };
}
