import type { Steps } from "../../../core/pacer.ts";
import type { Random } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import { argsort } from "../../../table/orders.ts";
import type { SparseMatrix } from "./design.ts";
import { type Plane, randomPlane } from "./plane.ts";

/** What a plane is judged by. Each of the matrix's rows that it sends left adds its amount to its slot. */
export interface PlaneObjective {
  slots: Int32Array;
  amounts: Float64Array;
  slotCount: number;
  /** Higher is better. */
  score(left: Float64Array): number;
  /** The most that a row can add to a score, for each unit of its amount. */
  steepness: number;
  /** What each weight other than zero takes off it. */
  penalty: number;
}

/** How fast some rows' sums change along a line. */
interface Slopes {
  rows: Int32Array;
  values: Float64Array;
}

/** Starting a line search takes about as long as reading this many rows. */
const SETTING_UP = 50;
/** Later cycles only chase single rows. */
const MOST_CYCLES = 8;

/**
 * Hill climbing on a plane by exact line searches: along each coefficient in turn, and when none gains, along random
 * directions (Murthy, Kasif and Salzberg 1994).
 */
export class Perturbation {
  /** Rows read so far. */
  work = 0;

  readonly #objective: PlaneObjective;
  /** One for each weight. */
  readonly #inputs: Slopes[];
  readonly #constant: Slopes;
  readonly #steepest: number;
  readonly #tolerance: number;
  readonly #sums: Float64Array;
  readonly #crossings: Float64Array;
  readonly #left: Float64Array;
  readonly #trial: Float64Array;
  #score = 0;

  constructor({ rowCount, starts, rows, values }: SparseMatrix, objective: PlaneObjective) {
    this.#objective = objective;
    this.#inputs = Array.from(starts.subarray(1), (end, input) => ({
      rows: rows.subarray(starts[input], end),
      values: values.subarray(starts[input], end),
    }));
    this.#constant = { rows: allRows(rowCount), values: new Float64Array(rowCount).fill(1) };
    this.#steepest =
      objective.steepness * objective.amounts.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    this.#tolerance = 1e-9 * this.#steepest;
    this.#sums = new Float64Array(rowCount);
    this.#crossings = new Float64Array(rowCount);
    this.#left = new Float64Array(objective.slotCount);
    this.#trial = new Float64Array(objective.slotCount);
  }

  /** Improves the plane in place, until `jumps` random directions in a row fail. Returns its penalised score. */
  *climb(plane: Plane, jumps: number, random: Random): Steps<number> {
    const { penalty } = this.#objective;
    const { weights } = plane;
    this.#sums.fill(0);
    this.#left.fill(0);
    const { slots, amounts } = this.#objective;
    for (let row = 0; row < slots.length; row++) this.#left[slots[row]] += amounts[row];
    this.#advance(this.#slopesOf(plane), 1);
    for (let cycle = 0, isStuck = false; cycle < MOST_CYCLES && !isStuck; cycle++) {
      const before = this.#score;
      for (const [input, slopes] of this.#inputs.entries()) {
        weights[input] += this.#search(slopes, weights[input] === 0 ? penalty : 0);
        if (weights[input] !== 0 && this.#drop(slopes, weights[input])) weights[input] = 0;
        yield;
      }
      plane.bias += this.#search(this.#constant, 0);
      isStuck = this.#score <= before;
      for (let jump = 0; isStuck && jump < jumps; jump++) {
        const direction = randomPlane(weights.length, random);
        const step = this.#search(this.#slopesOf(direction), 0);
        for (const input of weights.keys()) weights[input] += step * direction.weights[input];
        plane.bias += step * direction.bias;
        isStuck = step === 0;
      }
    }
    return this.#score - penalty * weights.filter((weight) => weight !== 0).length;
  }

  #slopesOf({ weights, bias }: Plane): Slopes {
    const sums = new Float64Array(this.#sums.length).fill(bias);
    for (const [input, { rows, values }] of this.#inputs.entries()) {
      const weight = weights[input];
      if (weight !== 0) for (let i = 0; i < rows.length; i++) sums[rows[i]] += weight * values[i];
    }
    return { rows: this.#constant.rows, values: sums };
  }

  /** Takes the best step along a line, if that gains more than `price`, and returns it. */
  #search(slopes: Slopes, price: number): number {
    const { rows, values } = slopes;
    const { slots, amounts, score } = this.#objective;
    const steepest = this.#steepest;
    const [sums, left] = [this.#sums, this.#trial];
    const crossings = this.#crossings.subarray(0, rows.length);
    // The sweep comes from minus infinity, where the rising rows are on the left.
    left.set(this.#left);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      crossings[i] = -sums[row] / values[i];
      left[slots[row]] += amounts[row] * (+(values[i] > 0) - +(sums[row] <= 0));
    }
    const order = argsort(crossings);
    let best = this.#score + price + this.#tolerance;
    let step = 0;
    for (let i = 0, next = 0; i < order.length; i++) {
      const crossed = order[i];
      left[slots[rows[crossed]]] += amounts[rows[crossed]] * (1 - 2 * +(values[crossed] > 0));
      if (i < next) continue;
      const from = crossings[crossed];
      const to = i + 1 < order.length ? crossings[order[i + 1]] : from + 1;
      // Crossings that differ only by rounding are one.
      if (!(to - from > 1e-9 * Math.abs(from)) || !Number.isFinite(to - from)) continue;
      const here = score(left);
      if (here > best) {
        best = here + this.#tolerance;
        step = from / 2 + to / 2;
      }
      next = i + (((best - here) / steepest) | 0);
    }
    this.work += rows.length + SETTING_UP;
    if (step !== 0) this.#advance(slopes, step);
    return step;
  }

  /** Sets a weight to zero, if that loses no more than its penalty. */
  #drop(slopes: Slopes, weight: number): boolean {
    const least = this.#score - this.#objective.penalty;
    this.#advance(slopes, -weight);
    if (this.#score >= least) return true;
    this.#advance(slopes, weight);
    return false;
  }

  #advance({ rows, values }: Slopes, step: number): void {
    const { slots, amounts, score } = this.#objective;
    const [sums, left] = [this.#sums, this.#left];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const wasLeft = +(sums[row] <= 0);
      sums[row] += step * values[i];
      left[slots[row]] += amounts[row] * (+(sums[row] <= 0) - wasLeft);
    }
    this.#score = score(left);
  }
}
