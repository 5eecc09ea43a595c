import { remembered } from "../../../core/remembered.ts";
import { sum } from "../../../core/sum.ts";
import { allRows, type ClassTarget, type Dataset, gather } from "../../../table/dataset.ts";
import { sortedRows } from "../../../table/subset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import { toTally } from "../../../tree/counts.ts";
import { partitionRows, routerFor } from "../../../tree/route.ts";
import { branchCount } from "../../../tree/shape.ts";
import type { Split } from "../../../tree/tree.ts";
import { firstIndexWhere } from "../../core/bisect.ts";
import { allowsLeaf, type Constraints } from "../../core/constraints.ts";
import { type Cases, Partitioner, sizeOf } from "../../core/growth/partitioner.ts";
import type { Node } from "../../core/node.ts";
import { largestChild, UNDECIDED, withDefaults } from "../../core/splitters/splits.ts";
import { EPSILON } from "./options.ts";

/**
 * Thousands of levels times thousands of missing values would take hours. Ordinary tables stay far below both
 * of these limits.
 */
const MOST_SHARED_COPIES = 1_000_000;
const MOST_COPIES_PER_ROW = 16;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const NO_ROWS = new Int32Array(0);

/** Sends rows down splits as C4.5 does while it learns: one with a missing value takes every branch, in part. */
export class Sharing {
  readonly #data: Dataset<ClassTarget>;
  readonly #constraints: Constraints;
  readonly #partitioner: Partitioner;
  /** A router gives a missing value, or a level in no group, one past the last branch. */
  readonly #routerFor = remembered((split: Split) => {
    const rest = branchCount(split);
    return routerFor(
      split.kind === "category" ? { ...split, missing: rest, unseen: rest } : split,
      this.#partitioner.lookup,
    );
  });
  readonly #byRow: Float64Array;

  constructor(data: Dataset<ClassTarget>, constraints: Constraints) {
    this.#data = data;
    this.#constraints = constraints;
    this.#partitioner = new Partitioner(data);
    this.#byRow = new Float64Array(data.rows);
  }

  /**
   * Each branch's cases. Where sharing would make far too many copies, each such row is dealt whole to one branch.
   * Under a least leaf size they all take the largest, as in prediction, so that a leaf's count is the rows that reach it.
   */
  divide(split: Split, { rows, fractions }: Cases): Cases[] {
    if (fractions) for (let i = 0; i < rows.length; i++) this.#byRow[rows[i]] = fractions[i];
    const casesOf = (some: Int32Array): Cases => {
      const theirs = fractions && gather(this.#byRow, some);
      return { rows: some, fractions: theirs?.some((fraction) => fraction < 1) ? theirs : undefined };
    };
    const parts = this.#partition(split, fractions ? rows.slice() : rows);
    const missing = parts.pop() ?? NO_ROWS;
    const known = parts.map(casesOf);
    if (missing.length === 0 || missing.length === rows.length) return known;

    const sizes = known.map((cases) => sizeOf(cases, this.#data.target.weights));
    const whole = sum(sizes);
    const shares = sizes.map((size) => size / whole);
    if (!allowsLeaf(this.#constraints, 1)) {
      const largest = largestChild(sizes);
      return known.with(largest, joined(known[largest], casesOf(missing)));
    }
    const copies = missing.length * shares.filter(Boolean).length;
    if (copies > Math.max(MOST_SHARED_COPIES, MOST_COPIES_PER_ROW * rows.length))
      return deal(missing, shares).map((hand, branch) => joined(known[branch], casesOf(hand)));
    const shared = casesOf(missing);
    return known.map((cases, branch) =>
      shares[branch] > EPSILON ? joined(cases, shared, shares[branch]) : cases,
    );
  }

  /** Notes each node's part of the rows. A finished tree sends a row one way, so a missing value takes the largest branch. */
  count(root: Node): void {
    const { target, rows: rowCount } = this.#data;
    const weighed = { ...target, weights: new Float64Array(rowCount) };
    const stack: [Node, Cases][] = [[root, { rows: allRows(rowCount) }]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [node, cases] = next;
      const { rows, fractions } = cases;
      for (let i = 0; i < rows.length; i++)
        weighed.weights[rows[i]] = (fractions?.[i] ?? 1) * (target.weights?.[rows[i]] ?? 1);
      // Rounding restores the whole numbers, and the ties between classes, that sums of fractions blur.
      const round = (size: number): number => (fractions ? Number(size.toPrecision(12)) : size);
      node.rows = round(sizeOf(cases));
      node.tally = toTally(countClasses(weighed, rows)).map(([label, size]) => [label, round(size)]);
      const { split, children } = node;
      if (!split || !children || !("missing" in split)) continue;
      const parts = this.divide(split, cases);
      const sizes = parts.map((part) => sizeOf(part, target.weights));
      node.split = withDefaults({ ...split, missing: UNDECIDED }, sizes);
      for (const [branch, part] of parts.entries()) stack.push([children[branch], part]);
    }
  }

  /** Each branch's rows, and then those that have none. */
  #partition(split: Split, rows: Int32Array): Int32Array[] {
    const partitioner = this.#partitioner;
    if (split.kind === "threshold") {
      const { column } = split;
      const feature = partitioner.lookup(column);
      // Missing values sort last.
      const hasMissing = Number.isNaN(feature.values[sortedRows(feature)[this.#data.rows - 1]]);
      const [known, missing] = hasMissing
        ? partitioner.divide({ kind: "missing", column }, rows)
        : [rows, NO_ROWS];
      return [...partitioner.divide(split, known), missing];
    }
    return partitionRows(rows, this.#routerFor(split), branchCount(split) + 1);
  }
}

/** Spreads rows evenly over the given shares. A row's place depends on its number alone, not on the list's order. */
function deal(rows: Int32Array, shares: number[]): Int32Array[] {
  const ends = shares.slice();
  for (let i = 1; i < ends.length; i++) ends[i] += ends[i - 1];
  const handOf = (row: number): number =>
    firstIndexWhere(shares.findLastIndex(Boolean), (i) => ends[i] > (row * GOLDEN_RATIO) % 1);
  return partitionRows(rows, handOf, ends.length);
}

/** The first cases, and a share of the second. */
function joined(first: Cases, second: Cases, share = 1): Cases {
  const { length } = first.rows;
  const rows = new Int32Array(length + second.rows.length);
  rows.set(first.rows);
  rows.set(second.rows, length);
  if (!first.fractions && !second.fractions && share === 1) return { rows };
  const fractions = new Float64Array(rows.length).fill(1);
  fractions.set(first.fractions ?? []);
  for (let i = length; i < rows.length; i++) fractions[i] = share * (second.fractions?.[i - length] ?? 1);
  return { rows, fractions };
}
