import type { SparseMatrix } from "../../core/linear/design.ts";
import { type Coefficients, descend } from "../tao/lasso.ts";

const MOST_NEWTON_STEPS = 50;
const MOST_HALVINGS = 20;
/** The parabolas are only a guess at the loss, so their exact minimum is not worth finding. */
const SWEEP_TOLERANCE = 0.2;

/**
 * L1-regularised logistic regression by Newton steps of coordinate descent, as in newGLMNET (Yuan, Ho and Lin,
 * JMLR 2012). A signed weight gives the sign that its row's sum should have, and how much the row counts.
 * Improves `model` in place until a step gains less than `tolerance` of the objective, which it returns.
 */
export function fitLogistic(
  matrix: SparseMatrix,
  signedWeights: Float64Array,
  model: Coefficients,
  l1: number,
  tolerance: number,
): number {
  const sums = sumsOf(matrix, model);
  const parabolas = {
    slopes: new Float64Array(signedWeights.length),
    curvatures: new Float64Array(signedWeights.length),
  };

  /** Also leaves the loss's parabolas at the present sums. */
  const evaluate = (): number => {
    let objective = 0;
    for (const weight of model.weights) objective += l1 * Math.abs(weight);
    for (let i = 0; i < signedWeights.length; i++) {
      const weight = Math.abs(signedWeights[i]);
      const margin = Math.sign(signedWeights[i]) * sums[i];
      const odds = Math.exp(-Math.abs(margin));
      const unlikely = odds / (1 + odds);
      objective += weight * (Math.log(1 + odds) + Math.max(0, -margin));
      parabolas.slopes[i] = -signedWeights[i] * (margin > 0 ? unlikely : 1 - unlikely);
      parabolas.curvatures[i] = weight * (unlikely * (1 - unlikely) + 1e-6);
    }
    return objective;
  };

  let objective = evaluate();
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    const before = { weights: model.weights.slice(), bias: model.bias, objective };
    const changes = descend(matrix, parabolas, model, l1, SWEEP_TOLERANCE);
    for (let i = 0; i < sums.length; i++) sums[i] += changes[i];
    objective = evaluate();
    for (let halving = 1; objective > before.objective && halving <= MOST_HALVINGS; halving++) {
      for (let i = 0; i < sums.length; i++) sums[i] -= changes[i] / 2 ** halving;
      for (const [column, weight] of before.weights.entries())
        model.weights[column] = (model.weights[column] + weight) / 2;
      model.bias = (model.bias + before.bias) / 2;
      objective = evaluate();
    }
    if (!(before.objective - objective > tolerance * objective)) break;
  }
  return objective;
}

function sumsOf(
  { rowCount, starts, rows, values }: SparseMatrix,
  { weights, bias }: Coefficients,
): Float64Array {
  const sums = new Float64Array(rowCount).fill(bias);
  for (let column = 0; column < weights.length; column++) {
    const weight = weights[column];
    if (weight === 0) continue;
    for (let at = starts[column]; at < starts[column + 1]; at++) sums[rows[at]] += weight * values[at];
  }
  return sums;
}
