import type { float, int } from "../../../core/wasm/numbers.ts";

/** The search for one column's best stump: the one found so far, and room to work. */
export class Scan {
  /** Counts and rows read, by all scans. */
  work: float = 0;
  /** The fewest rows that a leaf may hold. */
  minLeaf: int = 1;
  /** The weight that a stump must get right to beat the best so far. */
  correct: float = 0;
  /** For a number column, the cut. */
  position: int = 0;
  missingLeft: boolean = false;
  /** For a category, the classes that the two leaves predict. */
  leftClass: int = 0;
  rightClass: int = 0;

  /** Class counts before each block. */
  readonly prefixes: Int32Array;
  /** The most that any cut in each block could get right. */
  readonly ceilings: Float64Array;
  /** Counts by tag, so far, in the block being read. Those of the other side are never looked at. */
  readonly running: Int32Array;

  constructor(classCount: int, mostBlocks: int) {
    this.prefixes = new Int32Array(mostBlocks * classCount);
    this.ceilings = new Float64Array(mostBlocks);
    this.running = new Int32Array(2 * classCount);
  }
}
