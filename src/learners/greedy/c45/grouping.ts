import { allowsLeaf, type Constraints } from "../../core/constraints.ts";
import { xLogX } from "../../core/criteria/entropy.ts";
import { EPSILON } from "./options.ts";

/** Pairs of groups are compared again and again, so past this many the small levels are first pooled. */
const MOST_COMPARED = 32;

/** Levels of a category that take one branch. */
export interface Group {
  codes: number[];
  rows: number;
  /** The weight of each class at the node, and their sum. */
  weights: number[];
  weight: number;
  /** Entropy times weight. */
  bits: number;
}

export function groupOf(codes: number[], rows: number, weights: number[]): Group {
  const weight = weights.reduce((sum, part) => sum + part, 0);
  const bits = weights.reduce((sum, part) => sum - xLogX(part), xLogX(weight));
  return { codes, rows, weights, weight, bits };
}

/**
 * Ways to group levels into two to `room` branches of `minLeaf` rows or more, two of them of `minBranch`, from the
 * finest. A small level joins the group most like it. Where room is limited the likest pair then join, again and
 * again, as in C4.5's `-s`. With `keepsTwo`, the last two groups of `minBranch` rows are never that pair.
 */
export function* groupings(
  levels: Group[],
  constraints: Constraints,
  room: number,
  minBranch: number,
  keepsTwo = false,
): Generator<Group[]> {
  const allRows = levels.reduce((sum, { rows }) => sum + rows, 0);
  const poolSize = Math.max(constraints.minLeaf, room < Infinity ? allRows / MOST_COMPARED : 0);
  let groups = levels.length > MOST_COMPARED ? pooled(levels, poolSize) : levels;
  while (groups.length > 1) {
    const smallest = groups.reduce((least, group) => (group.rows < least.rows ? group : least));
    const isShort = !allowsLeaf(constraints, smallest.rows + EPSILON);
    const large = groups.filter(({ rows }) => rows > minBranch - EPSILON);
    if (!isShort && groups.length <= room && large.length >= 2) yield groups;
    if (!isShort && room === Infinity) return;
    const apart = keepsTwo && groups.length > 2 && large.length === 2 ? large : [];
    const pair = likestPair(isShort ? [smallest] : groups, groups, apart);
    groups = [...groups.filter((group) => !pair.includes(group)), joined(pair)];
  }
}

/** One of `some` and another of `all`, such that joining them loses the least information. Those `apart` stay so. */
function likestPair(some: Group[], all: Group[], apart: Group[]): Group[] {
  let likest: Group[] = [];
  let least = Infinity;
  for (const [index, first] of some.entries()) {
    for (const second of some === all ? all.slice(index + 1) : all) {
      if (second === first || (apart.includes(first) && apart.includes(second))) continue;
      let lost = xLogX(first.weight + second.weight) - first.bits - second.bits;
      for (let i = 0; i < first.weights.length; i++) lost -= xLogX(first.weights[i] + second.weights[i]);
      if (lost < least) [likest, least] = [[first, second], lost];
    }
  }
  return likest;
}

/** Joins the levels of under `size` rows into groups of about that many, by their heaviest class and its share. */
function pooled(levels: Group[], size: number): Group[] {
  const small = levels
    .filter(({ rows }) => rows < size)
    .map((level) => {
      const most = Math.max(...level.weights);
      return { level, label: level.weights.indexOf(most), share: most / level.weight };
    })
    .sort((a, b) => a.label - b.label || b.share - a.share);
  const groups = levels.filter(({ rows }) => rows >= size);
  for (let start = 0, end = 0; start < small.length; start = end) {
    for (let rows = 0; rows < size && small[end]?.label === small[start].label; end++)
      rows += small[end].level.rows;
    groups.push(joined(small.slice(start, end).map(({ level }) => level)));
  }
  return groups;
}

export function joined(groups: Group[]): Group {
  return groupOf(
    groups.flatMap(({ codes }) => codes),
    groups.reduce((sum, { rows }) => sum + rows, 0),
    groups[0].weights.map((_, i) => groups.reduce((sum, { weights }) => sum + weights[i], 0)),
  );
}
