import type { ClassTarget } from "../../table/dataset.ts";
import { timesCosts } from "../../tree/assemble.ts";
import {
  type Criterion,
  Division,
  NO_CUT,
  NO_ROWS,
  type NodeFit,
  RELATIVE_TOLERANCE,
  type ScoredCut,
  sumOfTerms,
  type Tally,
} from "./criterion.ts";
import { costRatios } from "./instance-weights.ts";
import { RowSet } from "./row-set.ts";

const SHORTEST_LEAP = 12;

export type Labels = Uint8Array | Int32Array;

/** Sweeps read labels in random order, so the narrower they are, the more of them stay in the cache. */
export function narrowLabels({ labels, classes }: ClassTarget): Labels {
  return classes.length <= 256 ? new Uint8Array(labels) : labels;
}

/** Four at a time, since many processors will not start a read until they know where earlier writes go. */
function countLabels(
  labels: Labels,
  order: Int32Array,
  start: number,
  end: number,
  counts: Int32Array,
): void {
  let i = start;
  for (; i + 3 < end; i += 4) {
    const a = labels[order[i]];
    const b = labels[order[i + 1]];
    const c = labels[order[i + 2]];
    const d = labels[order[i + 3]];
    counts[a]++;
    counts[b]++;
    counts[c]++;
    counts[d]++;
  }
  for (; i < end; i++) counts[labels[order[i]]]++;
}

/** A pass over one column's sorted rows. Cuts count from position `first`, and `best` is the best so far. */
export interface Sweep {
  order: Int32Array;
  values: Float64Array;
  first: number;
  best: ScoredCut;
}

/** Counts classes. A subclass says how mixed the counts are. */
export abstract class ClassCriterion implements Criterion {
  total: Tally = NO_ROWS;
  tolerance = 0;
  readonly totals: Float64Array;
  readonly division: Division;
  protected readonly labels: Labels;
  protected readonly classWeights: Float64Array;
  readonly #counts: Int32Array;
  readonly #trainingWeight: number;
  /** Where there are just two classes, the rows of the second. */
  readonly #secondClass: RowSet | undefined;

  constructor(target: ClassTarget, ownWeights?: readonly number[]) {
    const classWeights = timesCosts(ownWeights, costRatios(target));
    const classCount = target.classes.length;
    this.labels = narrowLabels(target);
    this.classWeights = Float64Array.from(target.classes, (_, label) => classWeights?.[label] ?? 1);
    this.totals = new Float64Array(classCount);
    this.division = new Division(this, classCount);
    this.#counts = new Int32Array(classCount);
    if (classCount === 2) this.#secondClass = RowSet.where(target.labels);
    this.#trainingWeight = classWeights
      ? target.labels.reduce((sum, label) => sum + classWeights[label], 0)
      : target.labels.length;
  }

  enter(rows: Int32Array): NodeFit {
    this.total = this.tally(rows, 0, rows.length);
    const { slots, amounts, weight } = this.total;
    let prediction = slots[0];
    for (let i = 0; i < slots.length; i++) {
      this.totals[slots[i]] = amounts[i];
      // A tie goes to the first class, as it does in the finished tree.
      if ((amounts[i] - this.totals[prediction] || prediction - slots[i]) > 0) prediction = slots[i];
    }
    this.tolerance = RELATIVE_TOLERANCE * weight;
    if (slots.length < 2) return { cost: 0, risk: 0, isPure: true, prediction };
    const pureScore = this.sideScore(this.term(weight), weight);
    const score = this.sideScore(sumOfTerms(this, this.total), weight);
    const cost = (pureScore - score) / this.#trainingWeight;
    return {
      cost,
      risk: (weight - this.totals[prediction]) / this.#trainingWeight,
      isPure: false,
      prediction,
    };
  }

  tally(order: Int32Array, start: number, end: number): Tally {
    const { labels } = this;
    const counts = this.#counts;
    const slots: number[] = [];
    for (let i = start; i < end; i++) {
      const label = labels[order[i]];
      if (counts[label]++ === 0) slots.push(label);
    }
    const amounts: number[] = [];
    let weight = 0;
    for (const label of slots) {
      const amount = counts[label] * this.classWeights[label];
      amounts.push(amount);
      weight += amount;
      counts[label] = 0;
    }
    return { rows: end - start, weight, slots, amounts };
  }

  /**
   * One row can raise the score only so far, so a cut that trails the best by a lot rules out the next
   * many. Those rows are merely counted, which is several times faster than scoring them.
   */
  sweep(order: Int32Array, values: Float64Array, first: number, last: number, floor: number): ScoredCut {
    const best = { position: NO_CUT, score: floor };
    const sweep = { order, values, first, best };
    const steepest = this.steepestRise();
    const shortestLeap = SHORTEST_LEAP + this.total.slots.length;
    for (let start = 0, end = Math.min(first - 1, last); start < last; start = end) {
      if (start > 0)
        end = Math.min(last, start + Math.floor((best.score - this.division.score(1)) / steepest));
      if (end - start >= shortestLeap) {
        this.#leap(order, start, end);
      } else {
        end = Math.min(last, start + shortestLeap);
        this.walk(sweep, start, end);
      }
    }
    return best;
  }

  #leap(order: Int32Array, start: number, end: number): void {
    const { labels, classWeights, totals, division } = this;
    const { slots } = this.total;
    const counts = this.#counts;
    if (this.#secondClass) {
      counts[1] = this.#secondClass.count(order, start, end);
      counts[0] = end - start - counts[1];
    } else {
      countLabels(labels, order, start, end, counts);
    }
    let leftWeight = 0;
    let leftTerms = 0;
    let rightTerms = 0;
    for (let i = 0; i < slots.length; i++) {
      const label = slots[i];
      const amount = division.left[label] + counts[label] * classWeights[label];
      division.left[label] = amount;
      counts[label] = 0;
      leftWeight += amount;
      leftTerms += this.term(amount);
      rightTerms += this.term(totals[label] - amount);
    }
    division.advance(end - start, leftWeight, leftTerms, rightTerms);
  }

  abstract term(amount: number): number;
  abstract sideScore(terms: number, weight: number): number;
  /** The most that moving one of this node's rows can add to a score. */
  protected abstract steepestRise(): number;
  /** Moves the rows from `start` to `end` left one by one, and notes any better cut. */
  protected abstract walk(sweep: Sweep, start: number, end: number): void;
}
