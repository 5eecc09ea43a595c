import type { Plane } from "../../core/linear/plane.ts";
import type { Batch } from "./batch.ts";

/** A hyperplane that descent may move, with weights of a bounded norm. */
export class Gate implements Plane {
  readonly weights: Float64Array;
  bias: number;

  readonly #batch: Batch;
  readonly #radius: number;
  /** The mean of the rows that first reached it. It turns about that, since a deep node's lie far from the origin. */
  readonly #centre: Float64Array;
  #visits = 0;

  /** The plane starts at the largest norm allowed, where the bound is tightest. */
  constructor({ weights, bias }: Plane, batch: Batch, squaredNorm: number) {
    this.#batch = batch;
    this.#radius = Math.sqrt(squaredNorm);
    this.#centre = new Float64Array(weights.length);
    const scale = this.#radius / (Math.hypot(...weights) || 1);
    this.weights = weights.map((weight) => weight * scale);
    this.bias = bias * scale;
  }

  /** Counts the batch's row at this position toward the centre. */
  visit(position: number): void {
    const { inputs, width } = this.#batch;
    const centre = this.#centre;
    const share = 1 / ++this.#visits;
    for (let i = 0, at = position * width; i < width; i++) centre[i] += share * (inputs[at + i] - centre[i]);
  }

  marginOf(position: number): number {
    const { inputs, width } = this.#batch;
    const { weights } = this;
    let sum = this.bias;
    for (let i = 0, at = position * width; i < width; i++) sum += weights[i] * inputs[at + i];
    return sum;
  }

  /** Adds `step` radii times the row to the weights, and projects them back within the norm. */
  push(position: number, step: number): void {
    const { inputs, width } = this.#batch;
    const { weights } = this;
    const centre = this.#centre;
    const length = step * this.#radius;
    let bias = this.bias + length;
    let squares = 0;
    for (let i = 0, at = position * width; i < width; i++) {
      const change = length * (inputs[at + i] - centre[i]);
      weights[i] += change;
      bias -= change * centre[i];
      squares += weights[i] * weights[i];
    }
    const scale = Math.min(1, this.#radius / Math.sqrt(squares));
    for (let i = 0; i < width; i++) weights[i] *= scale;
    this.bias = bias * scale;
  }
}
