import { slotsOf } from "../../src/learners/metatree/axis.ts";
import { BINS, weightAt } from "../../src/learners/metatree/kernels/rows.ts";
import { keysIn } from "../../src/learners/metatree/pool.ts";
import { MAX_COLUMNS } from "../../src/learners/metatree/shortlist.ts";
import { emphasisOf, type TrainingSet } from "../../src/learners/metatree/teacher/process.ts";
import { allRows, type Dataset } from "../../src/table/dataset.ts";
import { featureLookup } from "../../src/tree/route.ts";

/** A row's weight, class and amount, and then its bin in each column. */
export const ROW_FIGURES = 3 + MAX_COLUMNS;

/** Up to `count` rows as a teacher sees them. The rest is padded with rows that weigh nothing. */
export function rowsFor({ axes, outcomes }: TrainingSet, data: Dataset, count: number): Float32Array {
  const { target } = data;
  const slots = slotsOf(axes, keysIn(axes, [featureLookup(data.features)]));
  const weights = emphasisOf(data) ?? new Float64Array();
  const figures = new Float32Array(count * ROW_FIGURES);
  for (const row of allRows(Math.min(count, data.rows))) {
    const outcome =
      target.task === "regression"
        ? [0, (target.values[row] - outcomes.centre) / outcomes.scale]
        : [outcomes.classes.indexOf(target.labels[row]), 1];
    const bins = axes.map((_, column) => slots[row * axes.length + column] % BINS);
    figures.set([weightAt(weights, row), ...outcome, ...bins], row * ROW_FIGURES);
  }
  return figures;
}
