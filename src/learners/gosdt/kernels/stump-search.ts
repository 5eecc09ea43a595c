import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import type { BlockSums } from "./blocks.ts";

/** The search for one column's best stump on one side of the root: the rows, the best so far, and room to work. */
export class StumpSearch {
  readonly sums: BlockSums;
  /** The same with one class, in which each row weighs 1. Empty unless `minLeaf` needs it. */
  readonly counts: BlockSums;
  readonly isLeft: boolean;
  /** The weight of each class on this side. */
  readonly totals: Float64Array;
  rows: int = 0;
  /** Sums and rows read so far. */
  work: float = 0;

  /** The fewest rows that a leaf may hold, and the first and last positions at which that allows a cut. */
  minLeaf: int = 1;
  firstCut: int = 0;
  lastCut: int = 0;
  /** The weight that a stump must get right to beat the best so far. */
  correct: float = 0;
  /** For a number column, the cut. */
  position: int = 0;
  missingLeft: boolean = false;
  /** For a category, the classes that the two leaves predict. */
  leftClass: int = 0;
  rightClass: int = 0;

  /** The weight of each class before each block. */
  readonly prefixes: Float64Array;
  /** The most that any cut in each block could get right. */
  readonly ceilings: Float64Array;
  /** The weight of each class before the row being read. */
  readonly running: Float64Array;
  /** For each class, the most that any other weighs past the cut last scored. */
  readonly othersPast: Float64Array;

  constructor(sums: BlockSums, counts: BlockSums, isLeft: boolean, mostBlocks: int) {
    this.sums = sums;
    this.counts = counts;
    this.isLeft = isLeft;
    this.totals = new Float64Array(sums.classCount);
    this.prefixes = new Float64Array(mostBlocks * sums.classCount);
    this.ceilings = new Float64Array(mostBlocks);
    this.running = new Float64Array(sums.classCount);
    this.othersPast = new Float64Array(sums.classCount);
  }

  weightIn(block: int, label: int): float {
    return this.sums.on(this.isLeft, block * this.sums.classCount + label);
  }

  rowsIn(block: int): int {
    return toInt(this.counts.on(this.isLeft, block));
  }
}
