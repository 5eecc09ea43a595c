import { kernels } from "./kernels/compiled.ts";
import { type Outcomes, scanWeightsOf } from "./outcomes.ts";
import { type AxisScan, indexOfGreatest } from "./scan.ts";

/** The weight and the masses on either side of a scan's cuts, over all of the node's rows. */
export class Sides {
  readonly #scan: AxisScan;
  readonly #whole: Float64Array;
  readonly #running: Float64Array;
  /** The sums of the rows with no value. */
  readonly missing: Float64Array;

  constructor(scan: AxisScan, outcomes: Outcomes) {
    const { labels, amounts, sums } = outcomes;
    const { axis, positions } = scan;
    this.#scan = scan;
    this.#whole = sums;
    this.#running = kernels.runningSums(
      axis.rows,
      axis.known,
      labels,
      amounts,
      scanWeightsOf(outcomes),
      sums.length,
      positions,
    );
    this.missing = this.#running.subarray(positions.length * sums.length);
  }

  of(index: number): [left: Float64Array, right: Float64Array] {
    const [first, missingLeft] = [index * this.#whole.length, this.#scan.missingLeft[index]];
    const left = this.missing.map((sum, i) => this.#running[first + i] + missingLeft * sum);
    return [left, this.#whole.map((sum, i) => sum - left[i])];
  }

  /** The index of the cut that gets most weight right, with missing values where the best Gini cut has them. */
  mostAccurate(): number {
    const { gains, missingLeft, best } = this.#scan;
    return indexOfGreatest(kernels.correctAlong(this.#running, this.#whole, missingLeft[best], gains));
  }
}
