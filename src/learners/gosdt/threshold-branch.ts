import { thresholdTest } from "./block-tests.ts";
import { type BlockedColumn, blockCount } from "./blocks.ts";
import type { Branch, Incumbent, Steps } from "./incumbent.ts";
import type { RootSplit } from "./root-split.ts";

/** A cut that was scored in full: how many known values lie left of it, and the least that each side costs. */
interface Probe {
  position: number;
  /** Of all the rows on its left. */
  weight: number;
  left: number;
  right: number;
  /** What the tree costs beyond that, where `maxLeaves` lets only one side split. */
  excess: number;
}

/** The cuts strictly between two probes. */
interface Interval {
  from: Probe;
  to: Probe;
  lower: number;
}

/**
 * Every threshold of a number column, with its missing values on one side. The interval bounds are those of
 * Briţa, van der Linden and Demirović, "Optimal Classification Trees for Continuous Feature Data" (AAAI 2025).
 */
export class ThresholdBranch implements Branch {
  readonly #column: BlockedColumn;
  readonly #missingLeft: boolean;
  readonly #rootSplit: RootSplit;
  readonly #best: Incumbent;
  /** Intervals that may hold a better tree, from right to left. Unknown before the survey. */
  #open: Interval[] | undefined;
  #position = 0;

  constructor(column: BlockedColumn, missingLeft: boolean, rootSplit: RootSplit, best: Incumbent) {
    this.#column = column;
    this.#missingLeft = missingLeft;
    this.#rootSplit = rootSplit;
    this.#best = best;
  }

  get lower(): number {
    return this.#open?.reduce((least, interval) => Math.min(least, interval.lower), Infinity) ?? 0;
  }

  *survey(): Steps {
    const { isCut, starts } = this.#column;
    const known = starts[starts.length - 2];
    const stride = Math.ceil(PROBE_SPACING * Math.sqrt(known));
    const intervals: Interval[] = [];
    this.#rewind();
    for (let from = this.#probe(0); from.position < known; ) {
      const to = this.#probe(isCut.indexOf(1, Math.min(from.position + stride, known)));
      if (isCut.indexOf(1, from.position + 1) < to.position) intervals.push(intervalBetween(from, to));
      from = to;
      yield;
    }
    this.#open = intervals.reverse();
  }

  *close(): Steps {
    const { order, isCut } = this.#column;
    const best = this.#best;
    const open = this.#open ?? [];
    if (this.lower < best.limit) this.#rewind();
    for (; open.length > 0; open.pop()) {
      const { from, to, lower } = open[open.length - 1];
      let { position, weight } = from;
      let cost = costOf(from);
      while (lower < best.limit) {
        // Moving a row across changes the cost by its weight at most, which rules out the cuts near a poor one.
        const [start, shortfall] = [weight, cost - best.limit];
        do weight += this.#rootSplit.weightOf(order[position++]);
        while (position < to.position && (weight - start <= shortfall || !isCut[position]));
        if (position === to.position || to.weight - weight <= costOf(to) - best.limit) break;
        cost = this.#consider(position, false);
        yield;
      }
    }
  }

  #rewind(): void {
    const rootSplit = this.#rootSplit;
    rootSplit.reset();
    if (this.#missingLeft) rootSplit.moveBlock(this.#column, blockCount(this.#column) - 1, rootSplit.left);
    this.#position = 0;
  }

  #consider(position: number, isProbe: boolean): number {
    this.#rootSplit.move(this.#column.order, this.#position, position, this.#rootSplit.left);
    this.#position = position;
    return this.#best.consider(() => thresholdTest(this.#column, position, this.#missingLeft), isProbe);
  }

  #probe(position: number): Probe {
    const rootSplit = this.#rootSplit;
    const cost = this.#consider(position, true);
    const [left, right] = [rootSplit.left.bound(), rootSplit.right.bound()];
    return { position, weight: rootSplit.left.weight, left, right, excess: cost - (left + right) };
  }
}

/** Probes lie this many square roots of the row count apart, where they cost about as much as the moves between them. */
const PROBE_SPACING = 10;

function costOf({ left, right, excess }: Probe): number {
  return left + right + excess;
}

function intervalBetween(from: Probe, to: Probe): Interval {
  // As the cut moves right, the left side's cost never falls and the right side's never rises.
  const bySides = from.left + to.right;
  const byDistance = (costOf(from) + to.left + to.right + to.excess - (to.weight - from.weight)) / 2;
  return { from, to, lower: Math.max(bySides, byDistance) };
}
