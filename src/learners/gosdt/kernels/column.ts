import type { int } from "../../../core/wasm/numbers.ts";

/** A `BlockedColumn`, and where its counts start among all the blocks' counts. */
export class Column {
  readonly order: Int32Array;
  readonly isCut: Uint8Array;
  readonly starts: Int32Array;
  readonly isCategory: boolean;
  readonly offset: int;
  /** The last block, which holds any missing values. */
  readonly missingBlock: int;
  readonly known: int;
  /** 1 for each block that holds more than one value. */
  readonly isMixed: Uint8Array;

  constructor(order: Int32Array, isCut: Uint8Array, starts: Int32Array, isCategory: boolean, offset: int) {
    this.order = order;
    this.isCut = isCut;
    this.starts = starts;
    this.isCategory = isCategory;
    this.offset = offset;
    this.missingBlock = starts.length - 2;
    this.known = starts[starts.length - 2];
    this.isMixed = new Uint8Array(starts.length - 1);
    for (let block = 0; block < this.missingBlock; block++)
      this.isMixed[block] = Number(this.cutFrom(starts[block] + 1) < starts[block + 1]);
  }

  /** The first cut at or after a position. */
  cutFrom(position: int): int {
    let cut = position;
    while (!this.isCut[cut]) cut++;
    return cut;
  }
}
