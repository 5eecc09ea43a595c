import { type ClassTarget, type Dataset, type Feature, gather, levelsOf } from "../../../table/dataset.ts";
import { partitionRows } from "../../../tree/route.ts";
import type { Tally } from "../../../tree/tree.ts";
import { firstIndexWhere } from "../../core/bisect.ts";
import { type Labels, narrowLabels } from "../../core/class-criterion.ts";
import { instanceWeights, leafErrors, totalWeight } from "../../core/instance-weights.ts";
import { EPSILON, type Node, type Test } from "./node.ts";

/**
 * Thousands of levels times thousands of missing values would take hours. Ordinary tables stay far below both
 * of these limits.
 */
const MOST_SHARED_COPIES = 1_000_000;
const MOST_COPIES_PER_ROW = 16;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Branch {
  branch: number;
  rows: Int32Array;
  isLast: boolean;
}

/** The training rows and how much of each is at the node being visited, which is less than 1 once shared out. */
export class Cases {
  readonly features: Feature[];
  readonly classCount: number;
  readonly labels: Labels;
  readonly fractions: Float64Array;
  /** What a whole row of each class weighs. */
  readonly classWeights: readonly number[];
  readonly hasCosts: boolean;
  readonly minLeaf: number;
  readonly #fetched: Float64Array;
  /** All zero between calls, so that a small node costs no more than its rows. */
  readonly #counts: Float64Array;

  constructor({ rows, features, target }: Dataset<ClassTarget>, minLeaf: number) {
    this.features = features;
    this.classCount = target.classes.length;
    this.labels = narrowLabels(target);
    this.fractions = new Float64Array(rows).fill(1);
    this.classWeights = instanceWeights(target);
    this.hasCosts = this.classWeights.some((weight) => weight !== 1 && weight > 0);
    this.minLeaf = minLeaf;
    this.#fetched = new Float64Array(rows);
    this.#counts = new Float64Array(this.classCount);
  }

  leafOf(rows: Int32Array): Node {
    const { labels, fractions, classWeights } = this;
    const counts = this.#counts;
    const present: number[] = [];
    for (let i = 0; i < rows.length; i++) {
      const label = labels[rows[i]];
      if (counts[label] === 0 && fractions[rows[i]] > 0) present.push(label);
      counts[label] += fractions[rows[i]];
    }
    const tally: Tally = present.sort((a, b) => a - b).map((label) => [label, counts[label]]);
    for (const label of present) counts[label] = 0;
    return {
      tally,
      rows: tally.reduce((sum, [, count]) => sum + count, 0),
      weight: totalWeight(tally, classWeights),
      errors: leafErrors(tally, classWeights),
      children: new Map(),
    };
  }

  /**
   * Visits the branches that any of the rows take, smallest first, and reorders `rows` as it goes.
   * A row with a missing value takes every one of them, and for that visit counts only for the branch's share.
   * Where that would make far too many copies, each such row is dealt whole to one branch instead.
   * Under a `minLeaf` they all take the largest, as in prediction, so that a leaf's count is the rows that reach it.
   */
  *branches({ column, threshold, groups }: Test, rows: Int32Array): Generator<Branch> {
    const feature = this.features[column];
    const parts =
      threshold === undefined
        ? byLevel(rows, feature, groups)
        : byThreshold(rows, feature.values, threshold, this.#fetched);
    const missingRows = parts[parts.length - 1];
    const taken: { branch: number; known: Int32Array; size: number }[] = [];
    for (let branch = 0; branch < parts.length - 1; branch++) {
      const known = parts[branch];
      if (known.length > 0) taken.push({ branch, known, size: this.#sizeOf(known) });
    }
    taken.sort((a, b) => a.size - b.size);
    const knownSize = taken.reduce((sum, { size }) => sum + size, 0);

    if (this.minLeaf > 1 || missingRows.length === 0) {
      for (const [index, { branch, known }] of taken.entries()) {
        const isLast = index === taken.length - 1;
        yield { branch, rows: isLast ? concatenate(known, missingRows) : known, isLast };
      }
      return;
    }

    if (missingRows.length * taken.length > Math.max(MOST_SHARED_COPIES, MOST_COPIES_PER_ROW * rows.length)) {
      const dealt = deal(
        missingRows,
        taken.map(({ size }) => size / knownSize),
      );
      for (const [index, { branch, known }] of taken.entries()) {
        yield { branch, rows: concatenate(known, dealt[index]), isLast: index === taken.length - 1 };
      }
      return;
    }

    const missingFractions = gather(this.fractions, missingRows);
    for (const [index, { branch, known, size }] of taken.entries()) {
      const share = size / knownSize;
      this.#rescale(missingRows, missingFractions, share);
      const joined = share > EPSILON ? concatenate(known, missingRows) : known;
      yield { branch, rows: joined, isLast: index === taken.length - 1 };
    }
    this.#rescale(missingRows, missingFractions, 1);
  }

  #sizeOf(rows: Int32Array): number {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += this.fractions[rows[i]];
    return sum;
  }

  #rescale(rows: Int32Array, full: Float64Array, share: number): void {
    for (let i = 0; i < rows.length; i++) this.fractions[rows[i]] = full[i] * share;
  }
}

/** Each level's rows, or each group's, and then the rest. */
function byLevel(rows: Int32Array, feature: Feature, groups?: number[][]): Int32Array[] {
  const { values } = feature;
  const rest = (groups ?? levelsOf(feature)).length;
  if (!groups)
    return partitionRows(rows, (row) => (Number.isNaN(values[row]) ? rest : values[row]), rest + 1);
  const branchOf = new Map(groups.flatMap((codes, branch) => codes.map((code) => [code, branch])));
  return partitionRows(rows, (row) => branchOf.get(values[row]) ?? rest, rest + 1);
}

/**
 * The rows up to the threshold, those above it, and those with no value. Pruning calls this often, so it
 * allocates no rows. `fetched` is room for their values, which arrive faster in a loop of their own.
 */
function byThreshold(
  rows: Int32Array,
  column: Float64Array,
  threshold: number,
  fetched: Float64Array,
): Int32Array[] {
  gather(column, rows, fetched);
  let below = 0;
  let known = rows.length;
  for (let i = 0; i < known; ) {
    const row = rows[i];
    const value = fetched[i];
    if (Number.isNaN(value)) {
      rows[i] = rows[--known];
      fetched[i] = fetched[known];
      rows[known] = row;
    } else {
      rows[i++] = rows[below];
      rows[below] = row;
      below += +(value <= threshold);
    }
  }
  return [rows.subarray(0, below), rows.subarray(below, known), rows.subarray(known)];
}

/** Spreads rows evenly over the given shares. A row's place depends on its number alone, not on the list's order. */
function deal(rows: Int32Array, shares: number[]): Int32Array[] {
  const ends = shares.slice();
  for (let i = 1; i < ends.length; i++) ends[i] += ends[i - 1];
  const handOf = (row: number): number =>
    firstIndexWhere(ends.length - 1, (i) => ends[i] > (row * GOLDEN_RATIO) % 1);
  return partitionRows(rows, handOf, ends.length);
}

function concatenate(first: Int32Array, second: Int32Array): Int32Array {
  if (second.length === 0) return first;
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
