import type { Design } from "../../core/linear/design.ts";
import { type Plane, splitOfPlane } from "../../core/linear/plane.ts";
import type { Node } from "../../core/node.ts";
import type { NodeStep } from "../reduced-problem.ts";
import { fitLogistic } from "./logistic.ts";

/** The solver only proposes, and starts from its last answer on the next pass, so it need not be exact. */
const TOLERANCE = 0.02;
/** The least L1 weight, against a mean care point of 1. Without any, separable points have no best hyperplane. */
const LEAST_L1 = 0.01;

/** Proposes the hyperplane of a sparse logistic regression on the care points. */
export function hyperplaneStep(design: Design): NodeStep {
  const lastFits = new WeakMap<Node[], { left: Node; model: Plane }>();
  return async ({ children, care, signedWeights, penalty }) => {
    if (signedWeights.every((weight) => weight > 0 === signedWeights[0] > 0)) return undefined;
    const { left, model: last } = lastFits.get(children) ?? {
      model: { weights: new Float64Array(design.width), bias: 0 },
    };
    // Another step may have swapped the children since.
    const model =
      left === children[0] ? last : { weights: last.weights.map((weight) => -weight), bias: -last.bias };
    lastFits.set(children, { left: children[0], model });
    const positions = design.sample(care.length);
    const matrix = design.matrixOf(positions.map((position) => care[position]));
    const sampled = new Float64Array(positions.length);
    let mass = 0;
    for (let i = 0; i < positions.length; i++) {
      sampled[i] = (signedWeights[positions[i]] * care.length) / positions.length;
      mass += Math.abs(sampled[i]);
    }
    const l1 = Math.max(penalty, (LEAST_L1 * mass) / care.length);
    fitLogistic(matrix, sampled, model, l1, TOLERANCE);
    // A split on one column is the axis step's to find, exactly.
    const split = splitOfPlane(design, model);
    return split && { split, isFlipped: false };
  };
}
