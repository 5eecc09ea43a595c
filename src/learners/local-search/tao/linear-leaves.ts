import type { Design } from "../../core/linear/design.ts";
import { type LeafFitter, meanLeaves, type StandardTarget } from "../leaves.ts";
import { descend } from "./lasso.ts";

/** With fewer rows than this, a slope is more likely noise than not. */
const FEWEST_ROWS = 8;
const MOST_ROUNDS = 12;

/**
 * Each leaf predicts by a sparse linear model: the scaled lasso (Sun and Zhang, Biometrika 2012), whose
 * penalty follows the size of the residuals, so that it needs no tuning and an exact law comes out exact.
 */
export function linearLeaves(target: StandardTarget, design: Design): LeafFitter {
  const { values, centre, spread } = target;
  const meanLeaf = meanLeaves(target);
  return (leafRows) => {
    if (leafRows.length < FEWEST_ROWS) return meanLeaf(leafRows);
    const rows = design.sample(leafRows.length).map((position) => leafRows[position]);
    const matrix = design.matrixOf(rows);
    const curvatures = new Float64Array(rows.length).fill(1);
    const model = { weights: new Float64Array(design.width), bias: 0 };
    const errors = curvatures.map((_, i) => -values[rows[i]]);
    // The first round has an infinite penalty, and so finds the mean.
    for (let round = 0, l1 = Infinity; round < MOST_ROUNDS; round++) {
      const changes = descend(matrix, { slopes: errors, curvatures }, model, l1, 1e-3);
      let squares = 0;
      for (let i = 0; i < rows.length; i++) {
        errors[i] += changes[i];
        squares += errors[i] * errors[i];
      }
      const next = Math.sqrt(squares);
      if (next >= 0.9 * l1) break;
      l1 = next;
    }
    const form = design.formOf(model.weights, spread);
    if (!form || form.terms.length === 0) return meanLeaf(leafRows);

    const sums = form.sums(leafRows);
    let offset = 0;
    for (let i = 0; i < leafRows.length; i++)
      offset += (values[leafRows[i]] - sums[i] / spread) / leafRows.length;
    const intercept = centre + offset * spread;
    if (!Number.isFinite(intercept)) return meanLeaf(leafRows);
    return {
      linear: { terms: form.terms, intercept },
      score(rows, losses) {
        const sums = form.sums(rows);
        let sum = 0;
        for (let i = 0; i < rows.length; i++) {
          const error = values[rows[i]] - offset - sums[i] / spread;
          losses[rows[i]] = error * error;
          sum += error * error;
        }
        return sum;
      },
    };
  };
}
