import { remembered } from "../../../core/remembered.ts";
import { type Dataset, levelsOf } from "../../../table/dataset.ts";
import { totalWeight } from "../../../table/weights.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { type FeatureLookup, featureLookup, partitionRows, routerFor } from "../../../tree/route.ts";
import { branchCount } from "../../../tree/shape.ts";
import type { Split, Term } from "../../../tree/tree.ts";
import type { Node } from "../node.ts";

/** Some training rows. C4.5 shares rows between branches, and `fractions[i]` is then how much of `rows[i]` is here. */
export interface Cases {
  rows: Int32Array;
  fractions?: Float64Array;
}

/** How many rows the cases come to, by the user's weights if there are any. */
export function sizeOf({ rows, fractions }: Cases, weights?: Float64Array): number {
  if (!fractions) return totalWeight({ weights }, rows);
  let size = 0;
  for (let i = 0; i < rows.length; i++) size += fractions[i] * (weights ? weights[rows[i]] : 1);
  return size;
}

export interface Visit<Visited = Node> {
  node: Visited;
  /** A range of its parent's `rows`. At a split, the first child's come first. */
  rows: Int32Array;
  leftCount: number;
}

/** One column's share of a sum of terms. A category's is looked up by level. */
interface Addend {
  values: Float64Array;
  weight: number;
  /** Stands in for a missing number, or for all of a missing category's terms. */
  fill: number;
  byLevel: Float64Array | undefined;
}

/** Does what `routerFor` defines, to a whole node's rows at a time, and reorders lists of rows in place. */
export class Partitioner {
  readonly lookup: FeatureLookup;
  readonly #sides: Uint8Array;
  readonly #spare: Int32Array;
  readonly #sums: Float64Array;
  readonly #routerFor = remembered((split: Split) => routerFor(split, this.lookup));
  readonly #addendsOf = remembered((terms: Term[]) => addendsOf(terms, this.lookup));

  constructor({ features, rows }: Dataset) {
    this.lookup = featureLookup(features);
    this.#sides = new Uint8Array(rows);
    this.#spare = new Int32Array(rows);
    this.#sums = new Float64Array(rows);
  }

  /** The child that each row takes at a two-way split. Valid until the next call of any method. */
  sides(split: Split, rows: Int32Array): Uint8Array {
    const sides = this.#sides;
    if (split.kind === "threshold") {
      sidesOfCut(this.lookup(split.column).values, split.threshold, split.missing, rows, sides);
    } else if (split.kind === "oblique") {
      const sums = this.sums(split.terms, rows);
      const { threshold } = split;
      for (let i = 0; i < rows.length; i++) sides[i] = +!(sums[i] <= threshold);
    } else {
      const router = this.#routerFor(split);
      for (let i = 0; i < rows.length; i++) sides[i] = router(rows[i]);
    }
    return sides;
  }

  /** Each row's sum of the terms, equal to the bit to what a `Tree` computes. Valid as `sides` is. */
  sums(terms: Term[], rows: Int32Array): Float64Array {
    const sums = this.#sums.subarray(0, rows.length).fill(0);
    for (const addend of this.#addendsOf(terms)) add(addend, rows, sums);
    return sums;
  }

  /** Brings each child's rows together, still in order, and returns a view of each part. */
  divide(split: Split, rows: Int32Array): Int32Array[] {
    if (branchCount(split) > 2) return partitionRows(rows, this.#routerFor(split), branchCount(split));
    const leftCount = partition(rows, this.sides(split, rows), this.#spare);
    return [rows.subarray(0, leftCount), rows.subarray(leftCount)];
  }

  /** Every node with the rows that reach it, level by level from the root. */
  visits<Visited extends Draft>(root: Visited, rows: Int32Array): Visit<Visited>[] {
    const visits = [{ node: root, rows, leftCount: 0 }];
    for (const visit of visits) {
      const { split, children } = visit.node;
      if (!split || !children) continue;
      const parts = this.divide(split, visit.rows);
      visit.leftCount = parts[0].length;
      for (let i = 0; i < parts.length; i++)
        visits.push({ node: children[i] as Visited, rows: parts[i], leftCount: 0 });
    }
    return visits;
  }
}

/** It has no branch to mispredict. */
function sidesOfCut(
  values: Float64Array,
  threshold: number,
  missing: number,
  rows: Int32Array,
  sides: Uint8Array,
): void {
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    sides[i] = +(value > threshold) | (+Number.isNaN(value) & missing);
  }
}

/** Stably brings to the front the rows whose side is 0, and counts them. */
function partition(rows: Int32Array, sides: Uint8Array, spare: Int32Array): number {
  let left = 0;
  let i = 0;
  // Two at a time, since many processors will not start a read until they know where earlier writes go.
  for (; i + 1 < rows.length; i += 2) {
    const first = rows[i];
    const second = rows[i + 1];
    const between = left + 1 - sides[i];
    const after = between + 1 - sides[i + 1];
    rows[left] = spare[i - left] = first;
    rows[between] = spare[i + 1 - between] = second;
    left = after;
  }
  if (i < rows.length) {
    rows[left] = spare[i - left] = rows[i];
    left += 1 - sides[i];
  }
  rows.set(spare.subarray(0, rows.length - left), left);
  return left;
}

/** A category's terms are neighbours, and a row has one level at most, so they are added as one. */
function addendsOf(terms: Term[], lookup: FeatureLookup): Addend[] {
  const addends: Addend[] = [];
  for (const { column, level, weight, fill } of terms) {
    const feature = lookup(column);
    const { values } = feature;
    if (level === undefined) {
      addends.push({ values, weight, fill, byLevel: undefined });
      continue;
    }
    if (addends.at(-1)?.values !== values)
      addends.push({ values, weight: 1, fill: 0, byLevel: new Float64Array(levelsOf(feature).length) });
    const addend = addends[addends.length - 1];
    addend.fill += weight * fill;
    if (addend.byLevel) addend.byLevel[levelsOf(feature).indexOf(level)] = weight;
  }
  return addends;
}

function add({ values, weight, fill, byLevel }: Addend, rows: Int32Array, sums: Float64Array): void {
  if (byLevel) {
    for (let i = 0; i < rows.length; i++) {
      const code = values[rows[i]];
      sums[i] += code >= 0 ? byLevel[code | 0] : fill;
    }
  } else {
    for (let i = 0; i < rows.length; i++) {
      const value = values[rows[i]];
      sums[i] += weight * (Number.isFinite(value) ? value : fill);
    }
  }
}
