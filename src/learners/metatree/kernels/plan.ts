// Here a cell holds the real rows; the weight and masses of real and synthetic rows pooled; and those of the real
// rows alone. A plan is a complete binary tree as a list, in which node `k` has the children `2k` and `2k + 1`.
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";
import { CutSweep, purityAt, subtract, Tallier, TINY } from "./tally.ts";

/** The rest of a leaf's score is its Brier score, which tells apart what accuracy ties. */
export const ACCURACY_WEIGHT: float = 0.75;
/** How many figures each node has: its slot, or -1 for a leaf, and then the fields of `LeafStatistics` in their order. */
export const NODE_FIGURES = 6;

/** For each of an axis's cuts, the plan of `levels` levels that has the cut as node 1. */
export function plans(
  slots: Uint8Array,
  cells: Float64Array,
  width: int,
  whole: Float64Array,
  places: Int32Array,
  positions: Int32Array,
  missingLeft: Uint8Array,
  minLeaf: float,
  levels: int,
): Float64Array {
  const size = NODE_FIGURES << (levels + 1);
  const figures = new Float64Array(positions.length * size);
  const tallier = new Tallier(slots, cells, width);
  const sweep = new CutSweep(tallier, whole, places, positions, missingLeft);
  const rows = new Int32Array(places.length);
  const planner = new Planner(tallier, rows, minLeaf, figures, levels - 1);
  while (sweep.next()) {
    if (levels > 2) for (let i = 0; i < rows.length; i++) rows[i] = sweep.order[i];
    const first = sweep.cut * size;
    planner.record(whole, first + NODE_FIGURES);
    planner.grow(sweep.left, 0, sweep.middle, first, 2);
    planner.grow(sweep.right, sweep.middle, rows.length, first, 3);
  }
  return figures;
}

/** Grows the subtrees below one level of a plan, greedily but for the last split, which is the best there is. */
class Planner {
  private readonly tallier: Tallier;
  private readonly rows: Int32Array;
  private readonly minLeaf: float;
  private readonly figures: Float64Array;
  private readonly levels: int;
  private readonly classCount: int;
  private readonly deeper: Planner | null;
  private readonly left: Float64Array;
  private readonly right: Float64Array;
  private readonly below: Float64Array;
  private readonly above: Float64Array;

  constructor(tallier: Tallier, rows: Int32Array, minLeaf: float, figures: Float64Array, levels: int) {
    this.tallier = tallier;
    this.rows = rows;
    this.minLeaf = minLeaf;
    this.figures = figures;
    this.levels = levels;
    this.classCount = (tallier.width - 3) >> 1;
    this.left = levels > 1 ? tallier.empty() : new Float64Array(tallier.width);
    this.right = levels > 1 ? tallier.empty() : new Float64Array(tallier.width);
    this.below = new Float64Array(tallier.width);
    this.above = new Float64Array(tallier.width);
    this.deeper = levels > 0 ? new Planner(tallier, rows, minLeaf, figures, levels - 1) : null;
  }

  /** Fills in a node of the plan at `first` from its tally and its range of rows, and gives its subtree's score. */
  grow(tally: Float64Array, from: int, to: int, first: int, node: int): float {
    const at = first + node * NODE_FIGURES;
    this.record(tally, at);
    const asLeaf = this.leafScore(tally);
    const deeper = this.deeper;
    if (deeper === null) return asLeaf;
    const slot = this.bestSlot(tally);
    if (slot < 0) return asLeaf;

    const middle = this.divide(tally, slot, from, to);
    const asSplit =
      deeper.grow(this.left, from, middle, first, 2 * node) +
      deeper.grow(this.right, middle, to, first, 2 * node + 1);
    if (asSplit > asLeaf + TINY) this.figures[at] = slot;
    return Math.max(asLeaf, asSplit);
  }

  record(cell: Float64Array, at: int): void {
    const real = this.classCount + 2;
    let most: float = 0;
    for (let k = real + 1; k < this.below.length; k++) most = Math.max(most, cell[k]);
    this.figures[at] = -1;
    this.figures[at + 1] = this.scoreOf(cell, 1);
    this.figures[at + 2] = this.scoreOf(cell, 0);
    this.figures[at + 3] = purityAt(cell, 1, this.classCount);
    this.figures[at + 4] = most;
    this.figures[at + 5] = purityAt(cell, real, this.classCount);
  }

  private bestSlot(tally: Float64Array): int {
    const below = this.below;
    const above = this.above;
    const classCount = this.classCount;
    const isLast = this.levels === 1;
    const width = below.length;
    // Purity reads only the pooled half of a cell.
    const read = isLast ? width : classCount + 2;
    let best = -1;
    let greatest = (isLast ? this.leafScore(tally) : purityAt(tally, 1, classCount)) + TINY;
    for (let column = 0; column < this.tallier.columns; column++) {
      below.fill(0);
      for (let slot = column * BINS; slot < (column + 1) * BINS; slot++) {
        const cell = (slot + 1) * width;
        if (tally[cell + 1] < TINY) continue;
        for (let i = 0; i < read; i++) {
          const low = below[i] + tally[cell + i];
          below[i] = low;
          above[i] = tally[i] - low;
        }
        if (above[0] < this.minLeaf) break;
        if (below[0] < this.minLeaf) continue;
        const value = isLast
          ? this.leafScore(below) + this.leafScore(above)
          : purityAt(below, 1, classCount) + purityAt(above, 1, classCount);
        if (value <= greatest) continue;
        greatest = value + TINY;
        best = slot;
      }
    }
    return best;
  }

  /** Tallies the two children, and gives where the right one's rows begin. Leaves need only their sums. */
  private divide(tally: Float64Array, slot: int, from: int, to: int): int {
    const tallier = this.tallier;
    const rows = this.rows;
    const column = toInt(slot / BINS);
    if (this.levels === 1) {
      const left = this.left.fill(0);
      for (let cell = column * BINS + 1; cell <= slot + 1; cell++) {
        for (let i = 0; i < left.length; i++) left[i] += tally[cell * left.length + i];
      }
      subtract(tally, left, this.right);
      return from;
    }
    let middle = from;
    for (let i = from; i < to; i++) {
      const row = rows[i];
      rows[i] = rows[middle];
      rows[middle] = row;
      middle += Number(tallier.slots[row * tallier.columns + column] <= slot);
    }
    const isLeftSmaller = middle - from < to - middle;
    const smaller = isLeftSmaller ? this.left : this.right;
    tallier.add(smaller.fill(0), rows, isLeftSmaller ? from : middle, isLeftSmaller ? middle : to);
    subtract(tally, smaller, isLeftSmaller ? this.right : this.left);
    return middle;
  }

  private leafScore(cell: Float64Array): float {
    return this.scoreOf(cell, ACCURACY_WEIGHT);
  }

  /** How well a leaf that predicts from its real rows does on the pooled ones, between Brier score and accuracy. */
  private scoreOf(cell: Float64Array, accuracyWeight: float): float {
    const real = this.classCount + 2;
    if (cell[real] < TINY) return 0;
    let squares: float = 0;
    let products: float = 0;
    let most: float = -Infinity;
    let correct: float = 0;
    for (let k = 1; k <= this.classCount; k++) {
      const mass = cell[real + k];
      const pooled = cell[1 + k];
      squares += mass * mass;
      products += mass * pooled;
      // A tie may fall either way in the tree, so the plan does not count on it.
      if (mass > most || (mass === most && pooled < correct)) correct = pooled;
      most = Math.max(most, mass);
    }
    const perWeight = 1 / cell[real];
    const brier = (2 * products - squares * cell[1] * perWeight) * perWeight;
    return accuracyWeight * correct + (1 - accuracyWeight) * brier;
  }
}
