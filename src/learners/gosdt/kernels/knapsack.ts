import type { float, int } from "../../../core/wasm/numbers.ts";
import type { Scan } from "./scan.ts";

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
  /** After a traced `pack`, the blocks that go left. */
  packedLeft: int[] = [];

  private count: int = 0;
  /** For each level: its block, its rows, and the weight of them that each leaf would get right. */
  private readonly blocks: Int32Array;
  private readonly rows: Int32Array;
  private readonly onLeft: Float64Array;
  private readonly onRight: Float64Array;
  private readonly even: Packings;
  private readonly odd: Packings;
  /** A trail is a place in here, which holds a block that was sent left and then the trail before it. */
  private readonly links: int[] = [];

  constructor(mostLevels: int, minLeaf: int) {
    this.blocks = new Int32Array(mostLevels);
    this.rows = new Int32Array(mostLevels);
    this.onLeft = new Float64Array(mostLevels);
    this.onRight = new Float64Array(mostLevels);
    this.even = new Packings(minLeaf);
    this.odd = new Packings(minLeaf);
  }

  clear(): void {
    this.count = 0;
  }

  add(block: int, rows: int, onLeft: float, onRight: float): void {
    this.blocks[this.count] = block;
    this.rows[this.count] = rows;
    this.onLeft[this.count] = onLeft;
    this.onRight[this.count++] = onRight;
  }

  preferringLeft(): int[] {
    const blocks: int[] = [];
    for (let level = 0; level < this.count; level++)
      if (this.onLeft[level] >= this.onRight[level]) blocks.push(this.blocks[level]);
    return blocks;
  }

  /**
   * The most weight that can be right, if that is above `bar`. Where the levels' own preferences leave a leaf short,
   * it is found exactly by dynamic programming. Tracing allocates, so it is kept for the final tree.
   */
  pack(scan: Scan, bar: float, isTraced: boolean): float {
    const minLeaf = this.even.minLeaf;
    let toCome: float = 0;
    let preferLeft = 0;
    let preferRight = 0;
    for (let level = 0; level < this.count; level++) {
      toCome += Math.max(this.onLeft[level], this.onRight[level]);
      if (this.onLeft[level] >= this.onRight[level]) preferLeft += this.rows[level];
      else preferRight += this.rows[level];
    }
    if (Math.min(preferLeft, preferRight) >= minLeaf) {
      if (isTraced) this.packedLeft = this.preferringLeft();
      return toCome;
    }

    let last = this.even;
    last.clear();
    last.offer(0, 0, 0, NO_TRAIL);
    for (let level = 0, placed = 0; level < this.count; level++) {
      const next = last === this.even ? this.odd : this.even;
      next.clear();
      placed += this.rows[level];
      toCome -= Math.max(this.onLeft[level], this.onRight[level]);
      for (let i = 0; i < last.count; i++) {
        const state = last.states[i];
        const ifLeft = last.correct[state] + this.onLeft[level];
        const ifRight = last.correct[state] + this.onRight[level];
        const leftRows = last.leftRows[state];
        const goesLeft =
          ifLeft > bar - toCome && next.offer(ifLeft, leftRows + this.rows[level], placed, this.links.length);
        if (goesLeft && isTraced) {
          this.links.push(this.blocks[level]);
          this.links.push(last.trails[state]);
        }
        if (ifRight > bar - toCome) next.offer(ifRight, leftRows, placed, last.trails[state]);
      }
      scan.work += STEPS_PER_PACKING * last.count;
      last = next;
    }
    if (isTraced) this.packedLeft = this.blocksOn(last.trails[2 * minLeaf]);
    return last.correct[2 * minLeaf];
  }

  private blocksOn(trail: int): int[] {
    const blocks: int[] = [];
    for (let link = trail; link !== NO_TRAIL; link = this.links[link + 1]) blocks.push(this.links[link]);
    return blocks;
  }
}
