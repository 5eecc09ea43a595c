import type { Split } from "../../tree/tree.ts";
import type { Constraints } from "../core/constraints.ts";
import type { Partitioner } from "../core/growth/partitioner.ts";
import type { Node } from "../core/node.ts";

/** Counts the rows in the leaves below one fork as its split changes, to keep each at `minLeaf` or more. */
export class LeafSizes {
  readonly #minLeaf: number;
  readonly #partitioner: Partitioner;
  /** For each side of the fork, the leaf that each row would reach there. */
  readonly #leafOf: Int32Array[];
  #rows: Int32Array = new Int32Array(0);
  #sizes = new Int32Array(0);
  #tooSmall = 0;

  constructor(rowCount: number, { minLeaf }: Constraints, partitioner: Partitioner) {
    this.#minLeaf = minLeaf;
    this.#partitioner = partitioner;
    this.#leafOf = [new Int32Array(rowCount), new Int32Array(rowCount)];
  }

  get areEnough(): boolean {
    return this.#tooSmall === 0;
  }

  enter(children: Node[], rows: Int32Array): void {
    let leaves = 0;
    for (const [side, child] of children.entries()) {
      for (const visit of this.#partitioner.visits(child, rows.slice())) {
        if (visit.node.split) continue;
        for (const row of visit.rows) this.#leafOf[side][row] = leaves;
        leaves++;
      }
    }
    this.#rows = rows;
    this.#sizes = new Int32Array(leaves);
  }

  /** Whether the fork's leaves would all be large enough under this split. */
  admit({ split, isFlipped }: { split: Split; isFlipped: boolean }): boolean {
    const sides = this.#partitioner.sides(split, this.#rows);
    this.count(this.#rows, (i) => sides[i] ^ Number(isFlipped));
    return this.areEnough;
  }

  /** Counts afresh, given all the fork's rows and the side for each position among them. */
  count(rows: Int32Array, sideAt: (position: number) => number): void {
    this.#sizes.fill(0);
    this.#tooSmall = this.#sizes.length;
    for (let i = 0; i < rows.length; i++) this.#add(rows[i], sideAt(i));
  }

  /** Moves a row over from the other side. */
  move(row: number, side: number): void {
    if (this.#sizes[this.#leafOf[1 - side][row]]-- === this.#minLeaf) this.#tooSmall++;
    this.#add(row, side);
  }

  #add(row: number, side: number): void {
    if (++this.#sizes[this.#leafOf[side][row]] === this.#minLeaf) this.#tooSmall--;
  }
}
