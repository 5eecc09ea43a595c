import { sum } from "../../../core/sum.ts";
import type { Design } from "../../core/linear/design.ts";
import { fitWeightsAt } from "../../core/weights.ts";
import type { LinearFitter } from "../loss.ts";
import { descend } from "./lasso.ts";

/** With fewer rows than this, a slope is more likely noise than not. */
const FEWEST_ROWS = 8;
const MOST_ROUNDS = 12;

/**
 * Each leaf predicts by a sparse linear model: the scaled lasso (Sun and Zhang, Biometrika 2012), whose
 * penalty follows the size of the residuals, so that it needs no tuning and an exact law comes out exact.
 */
export function linearLeaves(design: Design): LinearFitter {
  return (leafRows, { target, scale: { centre, spread }, partitioner }) => {
    if (target.task !== "regression" || leafRows.length < FEWEST_ROWS) return undefined;
    const { values } = target;
    const rows = design.sample(leafRows.length).map((position) => leafRows[position]);
    const matrix = design.matrixOf(rows);
    const curvatures = fitWeightsAt(target, rows);
    const model = { weights: new Float64Array(design.width), bias: 0 };
    // Each is a row's error times its weight.
    const slopes = curvatures.map((weight, i) => -weight * values[rows[i]]);
    // The first round has an infinite penalty, and so finds the mean.
    for (let round = 0, l1 = Infinity; round < MOST_ROUNDS; round++) {
      const changes = descend(matrix, { slopes, curvatures }, model, l1, 1e-3);
      let squares = 0;
      for (let i = 0; i < rows.length; i++) {
        slopes[i] += curvatures[i] * changes[i];
        squares += slopes[i] * slopes[i];
      }
      const next = Math.sqrt(squares);
      if (next >= 0.9 * l1) break;
      l1 = next;
    }
    const { terms = [] } = design.formOf(model.weights, spread) ?? {};
    const sums = partitioner.sums(terms, leafRows);
    const weights = fitWeightsAt(target, leafRows);
    let offsets = 0;
    for (let i = 0; i < leafRows.length; i++)
      offsets += weights[i] * (values[leafRows[i]] - sums[i] / spread);
    const intercept = centre + (offsets / sum(weights)) * spread;
    return terms.length > 0 && Number.isFinite(intercept) ? { terms, intercept } : undefined;
  };
}
