import type { Feature } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import { allowsLeaf, allowsSplit } from "../constraints.ts";
import type { Sums } from "../criteria/criterion.ts";
import { type Mass, plus } from "../monotone/bounds.ts";
import type { NodeSearch, Splitter } from "./search.ts";
import { categorySplit, countKnown, endOfRun, missingSplit, UNDECIDED } from "./splits.ts";

/** Up to 2,047 subsets. */
const MOST_LEVELS_ENUMERATED = 12;
const MOST_ORDERINGS = 16;
export const MISSING = -1;

/** The rows of one node that share a category's level, or that have none. */
export interface Level extends Sums {
  code: number;
  /** Under directions, what they make of its rows. */
  mass?: Mass;
}

interface Subset {
  levels: Level[];
  score: number;
}

/** The levels among some sorted rows by ascending code, and then any missing values. */
export function sumLevels(
  { criterion, bounds }: Pick<NodeSearch, "criterion" | "bounds">,
  { values }: Feature,
  order: Int32Array,
): Level[] {
  const known = countKnown(values, order);
  const levels: Level[] = [];
  for (let start = 0, end = 0; start < order.length; start = end) {
    end = start < known ? endOfRun(values, order, start, known) : order.length;
    const { rows, weight, slots, amounts } = criterion.sum(order, start, end);
    const code = start < known ? values[order[start]] : MISSING;
    levels.push({ rows, weight, slots, amounts, code, mass: bounds?.massOf(order, start, end) });
  }
  return levels;
}

/**
 * Splits a category's levels in two, with missing values as one more level.
 * For two classes or regression, the best subset is a prefix of the levels ordered by their mean target
 * (Breiman et al. 1984), unless a minimum leaf size or a direction forbids it. For more classes there is no such rule:
 * a few levels are enumerated, and many are ordered by their share of each large class in turn.
 */
export const bestSubset: Splitter = (node, feature, order, floor) => {
  const levels = sumLevels(node, feature, order);
  if (levels.length < 2) return undefined;
  const { total, totals } = node.criterion;
  const isOrdered = total.slots.length <= 2;
  const isPrefixBest = isOrdered && allowsLeaf(node.constraints, 1) && !node.bounds;
  let best: Subset = { levels: [], score: floor };
  if (levels.length <= (isPrefixBest ? 3 : MOST_LEVELS_ENUMERATED)) {
    best = bestOfAll(node, levels, best);
  } else {
    const largestFirst = total.slots.toSorted((a, b) => rounded(totals[b]) - rounded(totals[a]) || a - b);
    for (const slot of largestFirst.slice(0, isOrdered ? 1 : MOST_ORDERINGS)) {
      best = bestPrefix(node, orderedByShare(levels, slot), best);
    }
  }
  if (best.levels.length === 0) return undefined;
  return { score: best.score, split: splitOf(feature, levels, new Set(best.levels)) };
};

/** Weights that differ only by the order in which they were added must sort alike. */
const rounded = Math.fround;

function orderedByShare(levels: Level[], slot: number): Level[] {
  return levels
    .map((level) => ({
      level,
      share: rounded((level.amounts[level.slots.indexOf(slot)] ?? 0) / level.weight),
    }))
    .sort((a, b) => a.share - b.share)
    .map(({ level }) => level);
}

/** The division's score if it leads by more than rounding and is allowed, or else nothing. */
function leadOver({ criterion, constraints, rows }: NodeSearch, score: number): number | undefined {
  const here = criterion.score();
  const leads = here > score + criterion.tolerance;
  return leads && allowsSplit(constraints, criterion.leftRows, rows.length) ? here : undefined;
}

/** Whether a branch of some of the levels, and one of the rest, would be within the node's bounds. */
export function isInBounds(
  { bounds }: NodeSearch,
  levels: Level[],
  isChosen: (place: number) => unknown,
): boolean {
  const massOf = (some: Level[]): Mass =>
    some.reduce<Mass>((all, { mass = [0, 0] }) => plus(all, mass), [0, 0]);
  return !bounds || bounds.allows(massOf(levels.filter((_, place) => isChosen(place))), massOf(levels));
}

function bestPrefix(node: NodeSearch, levels: Level[], incumbent: Subset): Subset {
  let { score } = incumbent;
  let length = 0;
  node.criterion.reset();
  for (let i = 0; i < levels.length - 1; i++) {
    node.criterion.move(levels[i]);
    const lead = leadOver(node, score);
    if (lead === undefined || !isInBounds(node, levels, (place) => place <= i)) continue;
    score = lead;
    length = i + 1;
  }
  return length === 0 ? incumbent : { levels: levels.slice(0, length), score };
}

/** Visits the subsets in Gray-code order, in which each differs from the last by one level. */
function bestOfAll(node: NodeSearch, levels: Level[], incumbent: Subset): Subset {
  let { score } = incumbent;
  let bestMembers = 0;
  node.criterion.reset();
  for (let step = 1, members = 0; step < 1 << (levels.length - 1); step++) {
    const bit = step & -step;
    members ^= bit;
    node.criterion.move(levels[31 - Math.clz32(bit)], members & bit ? 1 : -1);
    const lead = leadOver(node, score);
    if (lead === undefined || !isInBounds(node, levels, (place) => (members >> place) & 1)) continue;
    score = lead;
    bestMembers = members;
  }
  return bestMembers === 0 ? incumbent : { levels: levels.filter((_, i) => (bestMembers >> i) & 1), score };
}

/** The first child is the one with the first level, so that equal splits read the same. */
function splitOf(feature: Feature, levels: Level[], chosen: Set<Level>): Split {
  const groups: number[][] = [[], []];
  let missing = UNDECIDED;
  for (const level of levels) {
    const child = Number(chosen.has(level) !== chosen.has(levels[0]));
    if (level.code === MISSING) missing = child;
    else groups[child].push(level.code);
  }
  return groups[1].length === 0 ? missingSplit(feature) : categorySplit(feature, groups, missing);
}
