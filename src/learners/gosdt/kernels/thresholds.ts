import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import type { Blocks } from "./blocks.ts";
import type { RootSplit } from "./root-split.ts";

/** Probes lie this many square roots of the row count apart, where they cost about as much as the moves between them. */
const PROBE_SPACING = 10;

/** A cut that was scored in full: how many known values lie left of it, and the least that each side costs. */
class Probe {
  position: int = 0;
  /** Of all the rows on its left. */
  weight: float = 0;
  left: float = 0;
  right: float = 0;
  /** Of the tree. It is more than the sides' sum where `maxLeaves` lets only one of them split. */
  cost: float = 0;
  /** No cut between the probe before and this one costs less. Infinite where there is none. */
  lower: float = Infinity;
}

/**
 * Every threshold of a number column, with its missing values on one side. The interval bounds are those of
 * Briţa, van der Linden and Demirović, "Optimal Classification Trees for Continuous Feature Data" (AAAI 2025).
 * `survey` and `close` stop once the search has taken `until` steps, and say whether they must be called again.
 */
export class Thresholds {
  /** The last cut that improved on the incumbent. */
  bestPosition: int = 0;
  /** The intervals before this probe are closed. 0 until the survey ends. */
  closed: int = 0;

  private readonly rootSplit: RootSplit;
  private readonly column: Blocks;
  private readonly missingLeft: boolean;
  private readonly probes: Probe[] = [];
  private isClosing: boolean = false;
  /** Of the cut last scored. */
  private position: int = 0;
  private weight: float = 0;
  private cost: float = 0;

  constructor(rootSplit: RootSplit, column: Blocks, missingLeft: boolean) {
    this.rootSplit = rootSplit;
    this.column = column;
    this.missingLeft = missingLeft;
  }

  get lower(): float {
    if (this.closed === 0) return 0;
    let least = Infinity;
    for (let i = this.closed; i < this.probes.length; i++) least = Math.min(least, this.probes[i].lower);
    return least;
  }

  survey(until: float): boolean {
    const column = this.column;
    const stride = toInt(Math.sqrt(column.known) * PROBE_SPACING) + 1;
    if (this.probes.length === 0) {
      this.rewind();
      this.probe(0);
    }
    while (this.position < column.known) {
      const from = this.probes[this.probes.length - 1];
      const to = this.probe(column.cutFrom(Math.min(from.position + stride, column.known)));
      if (column.cutFrom(from.position + 1) < to.position) to.lower = lowerBetween(from, to);
      if (this.rootSplit.steps >= until) return true;
    }
    this.closed = 1;
    return false;
  }

  close(until: float): boolean {
    const rootSplit = this.rootSplit;
    if (!this.isClosing && this.lower < rootSplit.limit) this.rewind();
    this.isClosing = true;
    for (; this.closed < this.probes.length; this.closed++) {
      const from = this.probes[this.closed - 1];
      const to = this.probes[this.closed];
      while (to.lower < rootSplit.limit && this.advance(from, to)) if (rootSplit.steps >= until) return true;
    }
    return false;
  }

  /**
   * Scores the next cut between two probes that could improve, if there is one. Moving a row across changes the cost
   * by its weight at most, which rules out the cuts near a poor one.
   */
  private advance(from: Probe, to: Probe): boolean {
    const order = this.column.order;
    const isCut = this.column.isCut;
    const weights = this.rootSplit.sums.weights;
    const limit = this.rootSplit.limit;
    const isFirst = this.position <= from.position;
    const start = isFirst ? from.weight : this.weight;
    const shortfall = (isFirst ? from.cost : this.cost) - limit;
    const end = to.position;
    let position = Math.max(this.position, from.position);
    let weight = start;
    do weight += weights[order[position++]];
    while (position < end && (weight - start <= shortfall || !isCut[position]));
    if (position === end || to.weight - weight <= to.cost - limit) return false;
    this.weight = weight;
    this.cost = this.consider(position, false);
    return true;
  }

  private rewind(): void {
    const order = this.column.order;
    this.rootSplit.reset();
    if (this.missingLeft) this.rootSplit.move(order, this.column.known, order.length);
    this.position = 0;
  }

  private consider(position: int, isProbe: boolean): float {
    const rootSplit = this.rootSplit;
    const before = rootSplit.incumbent;
    rootSplit.move(this.column.order, this.position, position);
    this.position = position;
    const bound = rootSplit.consider(isProbe);
    if (rootSplit.incumbent < before) this.bestPosition = position;
    return bound;
  }

  private probe(position: int): Probe {
    const probe = new Probe();
    probe.cost = this.consider(position, true);
    probe.position = position;
    probe.weight = this.rootSplit.left.weight;
    probe.left = this.rootSplit.left.bound();
    probe.right = this.rootSplit.right.bound();
    this.probes.push(probe);
    return probe;
  }
}

function lowerBetween(from: Probe, to: Probe): float {
  // As the cut moves right, the left side's cost never falls and the right side's never rises.
  const bySides = from.left + to.right;
  return Math.max(bySides, (from.cost + to.cost - (to.weight - from.weight)) / 2);
}
