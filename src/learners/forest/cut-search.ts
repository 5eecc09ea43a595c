import { allRows, type Dataset } from "../../table/dataset.ts";
import { unitOf } from "../core/criteria/squared-error.ts";
import { fitWeightsAt } from "../core/weights.ts";
import { RankSorter } from "./ranks.ts";

/** Rounding must not break a tie, or scaling the weights would change the forest. */
const ROUNDING = 1e-12;

/**
 * Finds a node's best cut among ranks. Gini impurity is the squared error of one indicator for each class, so one sweep
 * serves both tasks. Each row adds an amount to one slot: its weight to its class's, or its weighted number to the only one.
 */
export class CutSearch {
  /** How many slots there are. */
  readonly width: number;
  /** The best cut since `enter`, if there is one: these ranks up to `cut` go left. */
  ranks: Uint16Array | undefined;
  cut = 0;

  readonly #outcomes: Float64Array;
  readonly #slots: Int32Array;
  readonly #weights: Float64Array;
  readonly #amounts: Float64Array;
  /** A number is counted in `unit`s from `origin`, so that its square keeps the digits that matter. */
  readonly #unit: number;
  readonly #origin: number;
  readonly #sorter: RankSorter;
  readonly #totals: Float64Array;
  readonly #left: Float64Array;
  readonly #node: { rows: Int32Array; start: number; end: number; weight: number; bestScore: number };

  constructor({ target, rows }: Dataset) {
    const isClasses = target.task === "classification";
    const unit = unitOf(target);
    const origin = isClasses ? 0 : target.values[0] / unit;
    const weights = fitWeightsAt(target, allRows(rows));
    this.width = isClasses ? target.classes.length : 1;
    this.#outcomes = isClasses ? Float64Array.from(target.labels) : target.values;
    this.#slots = isClasses ? target.labels : new Int32Array(rows);
    this.#weights = weights;
    this.#amounts = isClasses
      ? weights
      : target.values.map((value, row) => weights[row] * (value / unit - origin));
    this.#unit = unit;
    this.#origin = origin;
    this.#sorter = new RankSorter(rows);
    this.#totals = new Float64Array(this.width);
    this.#left = new Float64Array(this.width);
    this.#node = { rows: new Int32Array(0), start: 0, end: 0, weight: 0, bestScore: -Infinity };
  }

  /** Moves on to the node of these rows, and says whether their outcomes differ. */
  enter(rows: Int32Array, start: number, end: number): boolean {
    const totals = this.#totals;
    for (let slot = 0; slot < totals.length; slot++) totals[slot] = 0;
    const first = this.#outcomes[rows[start]];
    let weight = 0;
    let isMixed = false;
    for (let i = start; i < end; i++) {
      const row = rows[i];
      totals[this.#slots[row]] += this.#amounts[row];
      weight += this.#weights[row];
      isMixed ||= this.#outcomes[row] !== first;
    }
    const node = this.#node;
    node.rows = rows;
    node.start = start;
    node.end = end;
    node.weight = weight;
    node.bestScore = -Infinity;
    this.ranks = undefined;
    return isMixed;
  }

  /** Tries every cut of one column. A side scores the sum of its squared slots over its weight. */
  sweep(ranks: Uint16Array): void {
    const { rows, start, end, weight } = this.#node;
    const keys = this.#sorter.sort(ranks, rows, start, end);
    if (!keys) return;
    const totals = this.#totals;
    const left = this.#left;
    const slots = this.#slots;
    const amounts = this.#amounts;
    const weights = this.#weights;
    let { bestScore } = this.#node;
    let leftWeight = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let slot = 0; slot < totals.length; slot++) {
      left[slot] = 0;
      rightSquares += totals[slot] * totals[slot];
    }
    for (let i = 1; i < end - start; i++) {
      const row = keys[i - 1] & 0xffff;
      const slot = slots[row];
      const amount = amounts[row];
      leftSquares += amount * (2 * left[slot] + amount);
      rightSquares -= amount * (2 * (totals[slot] - left[slot]) - amount);
      left[slot] += amount;
      leftWeight += weights[row];
      const low = keys[i - 1] >> 16;
      const high = keys[i] >> 16;
      if (low === high) continue;
      const score = leftSquares / leftWeight + rightSquares / (weight - leftWeight);
      if (!(score > bestScore)) continue;
      bestScore = score * (1 + ROUNDING);
      this.ranks = ranks;
      this.cut = (low + high) >> 1;
    }
    this.#node.bestScore = bestScore;
  }

  /** Adds what the node predicts as a leaf: each class's share, or the mean. */
  addMeans(sums: Float64Array): void {
    for (let slot = 0; slot < sums.length; slot++)
      sums[slot] += (this.#origin + this.#totals[slot] / this.#node.weight) * this.#unit;
  }
}
