import { type Feature, isCategory } from "../../../table/dataset.ts";
import { countKnown } from "../../core/splits.ts";
import { xLogX, xLogXTable } from "../../core/x-log-x.ts";
import type { Cases } from "./cases.ts";
import { type Group, groupOf } from "./grouping.ts";
import { EPSILON, type Node } from "./node.ts";
import { SortedColumns } from "./sorted-columns.ts";

/** The choices in which C4.5 and C5.0 differ while they score a column. */
export interface Scoring {
  /** A test needs two branches with this many rows. */
  minBranch: number;
  /** Values this close are not cut between, unless the column has no other cut. */
  spacing: number;
  /** The bits that it takes to name one of so many cuts, given how many gaps as wide the values span. */
  cutBits(choices: number, gaps: number): number;
  /** Whether levels may share a branch. `room` is the most branches allowed. */
  groupsLevels(room: number): boolean;
  groupings(levels: Group[], room: number, feature: Feature): Iterable<Group[]>;
  /** The bits that it takes to name a grouping. */
  groupingBits(levels: number, groups: number): number;
}

/** The best that one column can do at one node. */
export interface Offer {
  column: number;
  gain: number;
  ratio: number;
  /** For a number, the values on either side of the cut. */
  between?: [low: number, high: number];
  /** Where levels may share a branch, the codes that each branch takes. */
  groups?: number[][];
}

/** A division of the rows that have a value. Information is in bits, summed over the rows. */
interface Outcome {
  bitsSaved: number;
  /** The sum of x lg x over the branches' weights. */
  branchTerms: number;
}

interface CutOutcome extends Outcome {
  position: number;
  /** How many cuts were allowed. */
  choices: number;
}

/** Information gain and gain ratio over weighted rows (Quinlan 1993), with the cost of naming a cut (1996). */
export class GainScorer {
  readonly #cases: Cases;
  readonly #scoring: Scoring;
  readonly #minBranch: number;
  readonly #sorted: SortedColumns;
  readonly #table: Float64Array;
  /** The classes at the node last entered. The lists by class below mean nothing for any other. */
  #present: number[] = [];
  /** Class weights of the rows that have a value. */
  readonly #known: Float64Array;
  #knownWeight = 0;
  #knownRows = 0;
  /** Class weights on the left of a cut, or in one level. */
  readonly #part: Float64Array;
  /** Each class's x lg x on both sides, as of the last cut scored. */
  readonly #classTerms: Float64Array;

  constructor(cases: Cases, scoring: Scoring) {
    this.#cases = cases;
    this.#scoring = scoring;
    this.#minBranch = scoring.minBranch;
    this.#sorted = new SortedColumns(cases);
    this.#table = xLogXTable(cases.fractions.length);
    this.#known = new Float64Array(cases.classCount);
    this.#part = new Float64Array(cases.classCount);
    this.#classTerms = new Float64Array(cases.classCount);
  }

  /** Call before asking for a node's offers. */
  enter({ tally }: Node): void {
    this.#present = tally.map(([label]) => label);
  }

  /** `order` is the node's rows by ascending value, missing ones last. `room` is the most branches allowed. */
  offer(node: Node, column: number, order: Int32Array, room: number): Offer | undefined {
    const feature = this.#cases.features[column];
    const { values } = feature;
    const size = countKnown(values, order);
    if (size === 0 || values[order[0]] === values[order[size - 1]]) return undefined;
    this.#sorted.fetch(order, node.rows === order.length);
    this.#weighKnown(node, size, order.length);

    if (isCategory(feature)) {
      this.#sorted.markRuns(order, values, size, 0);
      if (this.#scoring.groupsLevels(room))
        return this.#bestGrouping(this.#levels(order, values, size), column, node, room);
      const outcome = this.#branchPerRun(size);
      return outcome && this.#offerOf(outcome, column, node);
    }
    // J48 gives up after the first try, which blinds it to any column in tiny units.
    for (const spacing of [this.#scoring.spacing, 0]) {
      this.#sorted.markRuns(order, values, size, spacing);
      const { bitsSaved, branchTerms, position, choices } = this.#bestCut(size, EPSILON * node.weight);
      if (choices === 0) continue;
      if (position === 0) break;
      const [least, low, high, most] = [0, position - 1, position, size - 1].map((at) => values[order[at]]);
      const naming = this.#scoring.cutBits(choices, (most - least) / (high - low));
      const offer = this.#offerOf({ bitsSaved: bitsSaved - naming, branchTerms }, column, node);
      return offer.gain > EPSILON ? { ...offer, between: [low, high] } : undefined;
    }
    return undefined;
  }

  #weighKnown(node: Node, missingStart: number, missingEnd: number): void {
    const { labels, fractions, weights } = this.#sorted;
    const { classWeights } = this.#cases;
    this.#knownWeight = node.weight;
    this.#knownRows = node.rows;
    for (const [label, rows] of node.tally) this.#known[label] = rows * classWeights[label];
    for (let i = missingStart; i < missingEnd; i++) {
      this.#known[labels[i]] -= weights[i];
      this.#knownWeight -= weights[i];
      this.#knownRows -= fractions[i];
    }
  }

  /** Gain is spread over all the node's rows, and missing values count as one more branch. */
  #offerOf({ bitsSaved, branchTerms }: Outcome, column: number, { weight }: Node): Offer {
    const splitBits = term(this.#table, weight) - branchTerms - term(this.#table, weight - this.#knownWeight);
    const saved = bitsSaved < EPSILON ? 0 : bitsSaved;
    return { column, gain: saved / weight, ratio: splitBits < EPSILON ? 0 : saved / splitBits };
  }

  #branchPerRun(size: number): Outcome | undefined {
    const { labels, fractions, weights, startsRun } = this.#sorted;
    const table = this.#table;
    const part = this.#part;
    const present = this.#present;
    let bitsSaved = term(table, this.#knownWeight) - this.#startSweep();
    let branchTerms = 0;
    let bigBranches = 0;
    for (let start = 0, end = 0; start < size; start = end) {
      let weight = 0;
      let rows = 0;
      do {
        part[labels[end]] += weights[end];
        weight += weights[end];
        rows += fractions[end];
      } while (++end < size && startsRun[end] === 0);
      // Whichever is shorter, the run's rows or the node's classes, lists every class that has changed.
      const byRow = end - start < present.length;
      for (let i = 0; i < (byRow ? end - start : present.length); i++) {
        const label = byRow ? labels[start + i] : present[i];
        bitsSaved += term(table, part[label]);
        part[label] = 0;
      }
      branchTerms += term(table, weight);
      if (rows > this.#minBranch - EPSILON) bigBranches++;
    }
    return bigBranches < 2 ? undefined : { bitsSaved: bitsSaved - branchTerms, branchTerms };
  }

  /** The grouping with the best ratio, and of equal ones the coarsest. */
  #bestGrouping(levels: Group[], column: number, node: Node, room: number): Offer | undefined {
    const bitsBefore = term(this.#table, this.#knownWeight) - this.#startSweep();
    let best: Offer | undefined;
    for (const groups of this.#scoring.groupings(levels, room, this.#cases.features[column])) {
      const naming = this.#scoring.groupingBits(levels.length, groups.length);
      const bitsSaved = groups.reduce((saved, { bits }) => saved - bits, bitsBefore - naming);
      const branchTerms = groups.reduce((sum, { weight }) => sum + xLogX(weight), 0);
      const offer = this.#offerOf({ bitsSaved, branchTerms }, column, node);
      if (best && offer.ratio < best.ratio) continue;
      best = { ...offer, groups: groups.map(({ codes }) => codes) };
    }
    return best;
  }

  #levels(order: Int32Array, values: Float64Array, size: number): Group[] {
    const { labels, fractions, weights, startsRun } = this.#sorted;
    const part = this.#part;
    const levels: Group[] = [];
    for (let start = 0, end = 0; start < size; start = end) {
      let rows = 0;
      for (const label of this.#present) part[label] = 0;
      do {
        part[labels[end]] += weights[end];
        rows += fractions[end];
      } while (++end < size && startsRun[end] === 0);
      const classWeights = this.#present.map((label) => part[label]);
      levels.push(groupOf([values[order[start]]], rows, classWeights));
    }
    return levels;
  }

  /** The first cut that saves the most, where a later one must do better by `margin`. */
  #bestCut(size: number, margin: number): CutOutcome {
    const { labels, fractions, weights, startsRun } = this.#sorted;
    const table = this.#table;
    const left = this.#part;
    const known = this.#known;
    const classTerms = this.#classTerms;
    const present = this.#present;
    const knownWeight = this.#knownWeight;
    const tenthOfClass = (0.1 * this.#knownRows) / known.length;
    const leastSide = Math.max(this.#minBranch, Math.min(tenthOfClass, 25), this.#cases.minLeaf) - EPSILON;
    let first = 0;
    let last = size;
    for (let rows = 0; rows <= leastSide && first < size; ) rows += fractions[first++];
    for (let rows = 0; rows <= leastSide && last > 0; ) rows += fractions[--last];
    const best: CutOutcome = { bitsSaved: 0, branchTerms: 0, position: 0, choices: 0 };

    this.#startSweep();
    let savedButForBranches = term(table, knownWeight);
    let leftWeight = 0;
    for (let start = 0, end = 1; end <= last; end++) {
      left[labels[end - 1]] += weights[end - 1];
      leftWeight += weights[end - 1];
      if (startsRun[end] === 0 || end < first) continue;
      const byRow = end - start < present.length;
      for (let i = 0; i < (byRow ? end - start : present.length); i++) {
        const label = byRow ? labels[start + i] : present[i];
        const terms = term(table, left[label]) + term(table, known[label] - left[label]);
        savedButForBranches += terms - classTerms[label];
        classTerms[label] = terms;
      }
      start = end;
      best.choices++;
      const branchTerms = term(table, leftWeight) + term(table, knownWeight - leftWeight);
      if (savedButForBranches - branchTerms <= best.bitsSaved + margin) continue;
      best.bitsSaved = savedButForBranches - branchTerms;
      best.branchTerms = branchTerms;
      best.position = end;
    }
    return best;
  }

  /** Empties the part, and returns the sum of the classes' terms with every known row outside it. */
  #startSweep(): number {
    let sum = 0;
    for (const label of this.#present) {
      this.#part[label] = 0;
      this.#classTerms[label] = term(this.#table, this.#known[label]);
      sum += this.#classTerms[label];
    }
    return sum;
  }
}

/** x lg x. Weights are whole until a row is shared out, and a table is many times faster than a logarithm. */
function term(table: Float64Array, weight: number): number {
  const whole = weight | 0;
  return whole === weight ? table[whole] : xLogX(weight);
}
