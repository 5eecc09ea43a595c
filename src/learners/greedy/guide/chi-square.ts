import { sum } from "../../../core/sum.ts";
import { normalQuantile } from "../../core/normal-quantile.ts";
import type { Bins } from "./bins.ts";

const SIGNIFICANCE = 0.05;

/** The score that the best of so many tests must pass, by Bonferroni's correction. */
export function criticalScore(tests: number): number {
  return normalQuantile(1 - SIGNIFICANCE / tests / 2) ** 2;
}

/** Pearson's test of whether some rows' classes depend on their bins. */
export class ChiSquare {
  /** Numbered from zero among the classes that the rows have. */
  readonly labels: Int32Array;
  readonly classCount: number;
  /** The mean row weighs 1. */
  readonly weights: Float64Array;

  readonly #totals: Float64Array;
  /** Unequal weights inflate the statistic by about this factor (Rao and Scott 1981). */
  readonly #designEffect: number;
  #table = new Float64Array(0);

  /** It changes both arrays, and keeps them. */
  constructor(labels: Int32Array, weights: Float64Array) {
    const mean = sum(weights) / weights.length;
    const numberOf: number[] = [];
    const totals: number[] = [];
    const squares: number[] = [];
    for (let i = 0; i < labels.length; i++) {
      numberOf[labels[i]] ??= totals.push(0) - 1;
      labels[i] = numberOf[labels[i]];
      weights[i] /= mean;
      totals[labels[i]] += weights[i];
      squares[labels[i]] = (squares[labels[i]] ?? 0) + weights[i] * weights[i];
    }
    this.labels = labels;
    this.weights = weights;
    this.classCount = totals.length;
    this.#totals = Float64Array.from(totals);
    this.#designEffect =
      sum(totals.map((total, label) => (squares[label] / total) * (1 - total / labels.length))) /
      (totals.length - 1);
  }

  /** No table of these rows scores more. */
  get ceiling(): number {
    return (this.labels.length * (this.classCount - 1)) / this.#designEffect;
  }

  /**
   * For one column's bins or the grid of two columns', as the chi-square on one degree of freedom that is as
   * significant (Wilson and Hilferty 1931). Minus one where all the rows share a bin.
   */
  score(first: Bins, second?: Bins): number {
    const { labels, classCount, weights } = this;
    const size = first.count * (second?.count ?? 1) * classCount;
    if (this.#table.length < size) this.#table = new Float64Array(size);
    const table = this.#table.fill(0, 0, size);
    const { codes, count } = first;
    const others = second?.codes;
    if (others)
      for (let i = 0; i < labels.length; i++)
        table[(codes[i] + count * others[i]) * classCount + labels[i]] += weights[i];
    else for (let i = 0; i < labels.length; i++) table[codes[i] * classCount + labels[i]] += weights[i];

    let ratios = 0;
    let bins = 0;
    for (let at = 0; at < size; at += classCount) {
      let weight = 0;
      let squares = 0;
      for (let label = 0; label < classCount; label++) {
        const cell = table[at + label];
        weight += cell;
        squares += (cell * cell) / this.#totals[label];
      }
      if (weight === 0) continue;
      ratios += squares / weight;
      bins++;
    }
    const freedom = (bins - 1) * (classCount - 1);
    if (freedom === 0) return -1;
    const statistic = Math.max(0, (labels.length * (ratios - 1)) / this.#designEffect);
    if (freedom === 1) return statistic;
    return (
      Math.max(0, 7 / 9 + Math.sqrt(freedom) * (Math.cbrt(statistic / freedom) - 1 + 2 / (9 * freedom))) ** 3
    );
  }
}
