import type { ClassTarget } from "../../../table/dataset.ts";
import { evidenceUnit } from "../error-unit.ts";
import type { NodeStats } from "../node.ts";
import { RowSet } from "../row-set.ts";
import { endOfRun } from "../splitters/splits.ts";
import { fitWeights, isRanked } from "../weights.ts";
import { Criterion, RELATIVE_TOLERANCE, type Sums, type Sweep } from "./criterion.ts";

/** Fewer rows than this, and one more for each class, are sooner walked. */
const SHORTEST_LEAP = 12;

/** Weighs classes. A subclass says how mixed they are. */
export abstract class ClassCriterion extends Criterion {
  /** Sweeps read labels in random order, so the narrower they are, the more of them stay in the cache. */
  protected readonly labels: Uint8Array | Int32Array;
  /** By class, and all zero between calls. Counting is the faster, where rows weigh 1. */
  readonly #counts: Int32Array;
  readonly #amounts: Float64Array;
  /** Where there are just two classes, the rows of the second. */
  readonly #secondClass: RowSet | undefined;
  readonly #target: ClassTarget;
  #heaviestRow = 1;

  constructor(target: ClassTarget) {
    const { labels, classes } = target;
    super(labels.length, classes.length, fitWeights(target));
    this.labels = classes.length <= 256 ? new Uint8Array(labels) : labels;
    this.#counts = new Int32Array(classes.length);
    this.#amounts = new Float64Array(classes.length);
    if (classes.length === 2) this.#secondClass = RowSet.where(labels);
    this.#target = target;
  }

  protected summarise(rows: Int32Array): NodeStats {
    this.focus(this.sum(rows, 0, rows.length));
    const { total, totals, weights } = this;
    const { slots, weight } = total;
    this.tolerance = RELATIVE_TOLERANCE * weight;
    this.#heaviestRow = weights ? heaviestOf(rows, weights) : 1;
    let prediction = slots[0];
    for (const label of slots) {
      const lead = totals[label] - totals[prediction];
      // A tie goes to the first class, as it does in the finished tree.
      if (lead > this.tolerance || (lead >= -this.tolerance && label < prediction)) prediction = label;
    }
    const isPure = slots.length < 2;
    const impurity = isPure ? 0 : this.sideScore(this.term(weight), weight) - this.scoreOf(total);
    let errors = 0;
    let runnerUp = prediction;
    for (const label of slots) {
      if (label === prediction) continue;
      if (errors === 0 || totals[label] > totals[runnerUp]) runnerUp = label;
      errors += totals[label];
    }
    const unit = evidenceUnit(this.#target, prediction, runnerUp);
    const loss = isRanked(this.#target) ? (2 * errors * totals[prediction]) / weight : errors;
    return { rows: total.rows, weight, impurity, loss, unit, prediction, isPure };
  }

  sum(order: Int32Array, start: number, end: number): Sums {
    const { labels, weights, fractions } = this;
    const counts = this.#counts;
    const sums: Sums = { rows: end - start, weight: 0, slots: [], amounts: [] };
    for (let i = start; i < end; i++) {
      const label = labels[order[i]];
      if (counts[label]++ === 0) sums.slots.push(label);
    }
    if (weights) this.#weigh(order, start, end, weights);
    if (fractions) for (let i = start; i < end; i++) sums.rows += fractions[order[i]] - 1;
    for (const label of sums.slots) {
      const amount = this.#take(label);
      sums.amounts.push(amount);
      sums.weight += amount;
    }
    return sums;
  }

  /**
   * One row can raise the score only so far, so a cut that trails the best by a lot rules out the next many. So
   * does a run of equal values. Those rows are merely added up, which is several times faster than scoring them.
   */
  sweep(sweep: Sweep): void {
    const { order, values, last } = sweep;
    const steepest = this.steepestRise(this.#heaviestRow);
    const shortestLeap = SHORTEST_LEAP + this.total.slots.length;
    // Reading values is slow, so runs are looked for only where there is one in the middle.
    const hasRuns = last > shortestLeap && values[order[last >> 1]] === values[order[(last >> 1) + 1]];
    for (let start = 0, end = 0; start < last; start = end) {
      const near = Math.min(last, start + shortestLeap);
      const gap = start > 0 ? sweep.best.score - this.score() : 0;
      if (gap > 0) end = Math.min(last, start + gap / steepest) | 0;
      if (hasRuns && end < near && values[order[start]] === values[order[near]])
        end = endOfRun(values, order, near, last + 1) - 1;
      if (end >= near) {
        this.#leap(order, start, end);
      } else {
        end = near;
        this.walk(sweep, start, end);
      }
    }
  }

  #leap(order: Int32Array, start: number, end: number): void {
    const { totals, left } = this;
    const { slots } = this.total;
    if (this.weights) {
      this.#weigh(order, start, end, this.weights);
    } else if (this.#secondClass) {
      this.#counts[1] = this.#secondClass.count(order, start, end);
      this.#counts[0] = end - start - this.#counts[1];
    } else {
      this.#count(order, start, end);
    }
    this.leftWeight = this.leftTerms = this.rightTerms = 0;
    for (let i = 0; i < slots.length; i++) {
      const label = slots[i];
      left[label] += this.#take(label);
      this.leftWeight += left[label];
      this.leftTerms += this.term(left[label]);
      this.rightTerms += this.term(totals[label] - left[label]);
    }
  }

  /** Four at a time, since many processors will not start a read until they know where earlier writes go. */
  #count(order: Int32Array, start: number, end: number): void {
    const { labels } = this;
    const counts = this.#counts;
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

  #weigh(order: Int32Array, start: number, end: number, weights: Float64Array): void {
    const { labels } = this;
    const amounts = this.#amounts;
    if (amounts.length !== 2) {
      for (let i = start; i < end; i++) amounts[labels[order[i]]] += weights[order[i]];
      return;
    }
    // Two sums stay in registers, where one addition need not wait for the last to be stored.
    let first = 0;
    let second = 0;
    for (let i = start; i < end; i++) {
      const weight = weights[order[i]];
      const inSecond = weight * labels[order[i]];
      first += weight - inSecond;
      second += inSecond;
    }
    amounts[0] = first;
    amounts[1] = second;
  }

  /** What was counted or weighed for a class, which then starts from zero again. */
  #take(label: number): number {
    const amount = this.weights ? this.#amounts[label] : this.#counts[label];
    this.#amounts[label] = this.#counts[label] = 0;
    return amount;
  }

  /** The most that moving one row of up to this weight can add to a score. */
  protected abstract steepestRise(weight: number): number;
  /** Moves the rows from `start` to `end` left one by one, and notes any better cut. */
  protected abstract walk(sweep: Sweep, start: number, end: number): void;
}

function heaviestOf(rows: Int32Array, weights: Float64Array): number {
  let heaviest = 0;
  for (let i = 0; i < rows.length; i++) if (weights[rows[i]] > heaviest) heaviest = weights[rows[i]];
  return heaviest;
}
