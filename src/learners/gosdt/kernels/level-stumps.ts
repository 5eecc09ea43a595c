import type { float, int } from "../../../core/wasm/numbers.ts";
import type { Blocks } from "./blocks.ts";
import type { StumpSearch } from "./stump-search.ts";

/**
 * `scanCuts` for a category. Once the two leaves' classes are fixed, each level joins the one that it has more
 * weight of, if `minLeaf` allows.
 */
export function scanLevels(search: StumpSearch, column: Blocks, knapsack: Knapsack): void {
  const totals = search.totals;
  const classCount = totals.length;
  const blocks = column.missingBlock + 1;
  let heaviest = 0;
  for (let label = 1; label < classCount; label++) if (totals[label] > totals[heaviest]) heaviest = label;
  search.work += classCount;
  // Starting from the heaviest class sets a high bar early, which most other pairs cannot reach.
  for (let step = 0; step < classCount; step++) {
    const first = (heaviest + step) % classCount;
    if (totals[first] === 0 || totals[first] + totals[heaviest] <= search.correct) continue;
    for (let later = step + 1; later < classCount; later++) {
      const second = heaviest + later - (heaviest + later < classCount ? 0 : classCount);
      if (totals[first] + totals[second] <= search.correct) continue;
      let correct: float = 0;
      for (let block = column.first; block < column.first + blocks; block++)
        correct += Math.max(search.weightIn(block, first), search.weightIn(block, second));
      search.work += blocks;
      if (correct > search.correct && !knapsack.fitsAsItIs(column, first, second))
        correct = knapsack.pack(column, first, second, correct - search.correct, false).correct[
          2 * search.minLeaf
        ];
      if (correct <= search.correct) continue;
      search.correct = correct;
      search.leftClass = first;
      search.rightClass = second;
    }
    search.work += classCount - step - 1;
  }
}

/** Extending a packing takes about as long as reading this many counts. */
const STEPS_PER_PACKING = 16;
const NO_TRAIL = -1;

/** Choices of a side for each level so far. Only the best is kept of those whose leaves are equally short. */
class Packings {
  count: int = 0;
  /** The states in use. A state is the left leaf's rows or, once that is full, `minLeaf` plus the right's. */
  readonly states: Int32Array;
  /** By state. */
  readonly correct: Float64Array;
  readonly leftRows: Int32Array;
  readonly trails: Int32Array;
  readonly minLeaf: int;

  constructor(minLeaf: int) {
    this.states = new Int32Array(2 * minLeaf + 1);
    this.correct = new Float64Array(2 * minLeaf + 1).fill(-Infinity);
    this.leftRows = new Int32Array(2 * minLeaf + 1);
    this.trails = new Int32Array(2 * minLeaf + 1);
    this.minLeaf = minLeaf;
  }

  clear(): void {
    while (this.count > 0) this.correct[this.states[--this.count]] = -Infinity;
  }

  offer(correct: float, leftRows: int, rows: int, trail: int): boolean {
    const minLeaf = this.minLeaf;
    const state = leftRows < minLeaf ? leftRows : minLeaf + Math.min(rows - leftRows, minLeaf);
    if (correct <= this.correct[state]) return false;
    if (this.correct[state] === -Infinity) this.states[this.count++] = state;
    this.correct[state] = correct;
    this.leftRows[state] = leftRows;
    this.trails[state] = trail;
    return true;
  }
}

/** Sends each of a category's levels to a leaf, so that the most weight is right and both have `minLeaf` rows. */
export class Knapsack {
  private readonly search: StumpSearch;
  private readonly even: Packings;
  private readonly odd: Packings;
  /** A trail is a place in here, which holds a block that was sent left and then the trail before it. */
  private readonly links: int[] = [];

  constructor(search: StumpSearch, minLeaf: int) {
    this.search = search;
    this.even = new Packings(minLeaf);
    this.odd = new Packings(minLeaf);
  }

  /** Whether both leaves have enough rows once each level joins the class that it has more weight of. */
  fitsAsItIs(column: Blocks, first: int, second: int): boolean {
    const search = this.search;
    if (search.minLeaf === 1) return true;
    let left = 0;
    for (let block = column.first; block <= column.first + column.missingBlock; block++)
      if (search.weightIn(block, first) >= search.weightIn(block, second)) left += search.rowsIn(block);
    search.work += 3 * column.missingBlock;
    return Math.min(left, search.rows - left) >= search.minLeaf;
  }

  /** The blocks that go left in the stump that `scanLevels` has just found. */
  leftBlocks(column: Blocks): int[] {
    const search = this.search;
    const first = search.leftClass;
    const second = search.rightClass;
    const blocks: int[] = [];
    if (this.fitsAsItIs(column, first, second)) {
      for (let block = 0; block <= column.missingBlock; block++)
        if (search.weightIn(column.first + block, first) >= search.weightIn(column.first + block, second))
          blocks.push(block);
    } else {
      const trails = this.pack(column, first, second, Infinity, true).trails;
      for (let link = trails[2 * search.minLeaf]; link !== NO_TRAIL; link = this.links[link + 1])
        blocks.push(this.links[link]);
    }
    return blocks;
  }

  /**
   * Dynamic programming over the levels, for leaves that predict these two classes. It drops the packings that lose
   * `slack` or more against the levels' own preferences. Tracing allocates, so it is kept for the final tree.
   */
  pack(column: Blocks, first: int, second: int, slack: float, isTraced: boolean): Packings {
    const search = this.search;
    let last = this.even;
    last.clear();
    last.offer(0, 0, 0, NO_TRAIL);
    let bar = -slack;
    for (let block = 0, placed = 0; block <= column.missingBlock; block++) {
      const rows = search.rowsIn(column.first + block);
      if (rows === 0) continue;
      const onLeft = search.weightIn(column.first + block, first);
      const onRight = search.weightIn(column.first + block, second);
      const next = last === this.even ? this.odd : this.even;
      next.clear();
      placed += rows;
      bar += Math.max(onLeft, onRight);
      for (let i = 0; i < last.count; i++) {
        const state = last.states[i];
        const ifLeft = last.correct[state] + onLeft;
        const ifRight = last.correct[state] + onRight;
        const leftRows = last.leftRows[state];
        if (ifLeft > bar && next.offer(ifLeft, leftRows + rows, placed, this.links.length) && isTraced) {
          this.links.push(block);
          this.links.push(last.trails[state]);
        }
        if (ifRight > bar) next.offer(ifRight, leftRows, placed, last.trails[state]);
      }
      search.work += STEPS_PER_PACKING * last.count;
      last = next;
    }
    return last;
  }
}
