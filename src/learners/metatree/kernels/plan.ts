// A plan is a complete binary tree as a list, in which node `k` has the children `2k` and `2k + 1`.
import { type Lanes, write4 } from "../../../core/wasm/lanes.ts";
import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { BINS } from "./rows.ts";
import { Sides, WHOLE } from "./sides.ts";
import { cellWidth, POOLED, subtract, Tallier } from "./tally.ts";

/** How many figures each node has: its slot, or -1 for a leaf, and then the fields of `LeafStatistics` in their order. */
export const NODE_FIGURES = 6;

/** For each `[cut][row]` list of the rows that go right, the plan of `levels` levels that has the cut as node 1. */
export function plans(
  slots: Uint16Array,
  cells: Float32Array,
  costs: Float32Array,
  minLeaf: float,
  goRight: Uint8Array,
  levels: int,
  accuracyWeight: float,
): Float64Array {
  const width = cellWidth(costs.length);
  const tallier = new Tallier(slots, cells, width, width);
  const sides = new Sides(tallier.columns, costs, minLeaf);
  const cuts = toInt(goRight.length / tallier.rows);
  const size = NODE_FIGURES << (levels + 1);
  const figures = new Float64Array(cuts * size);
  const planner = new Planner(tallier, sides, slots, levels, accuracyWeight, figures);
  const whole = tallier.tallyAll();
  const rows = planner.rows;
  for (let cut = 0; cut < cuts; cut++) {
    for (let row = 0; row < rows.length; row++) {
      rows[row] = row;
      planner.goRight[row] = goRight[cut * rows.length + row];
    }
    planner.first = cut * size;
    planner.record(whole, WHOLE, false, 1);
    planner.divide(whole, 0, rows.length, 1, 0);
  }
  return figures;
}

/** Grows the subtrees below a cut, greedily but for the last split, which is the best there is. */
class Planner {
  readonly rows: Int32Array;
  /** For each place in `rows`, the side that the next `divide` sends it to. */
  readonly goRight: Uint8Array;
  /** Where the plan that is being grown starts in `figures`. */
  first: int = 0;
  private readonly tallier: Tallier;
  private readonly sides: Sides;
  private readonly slots: Uint16Array;
  private readonly levels: int;
  private readonly accuracyWeight: float;
  private readonly figures: Float64Array;
  /** A left one and a right one for each level. */
  private readonly tallies: Float32Array[];
  private readonly spare: Int32Array;
  private readonly lanes: Float32Array = new Float32Array(4);

  constructor(
    tallier: Tallier,
    sides: Sides,
    slots: Uint16Array,
    levels: int,
    accuracyWeight: float,
    figures: Float64Array,
  ) {
    this.rows = new Int32Array(tallier.rows);
    this.goRight = new Uint8Array(tallier.rows);
    this.tallier = tallier;
    this.sides = sides;
    this.slots = slots;
    this.levels = levels;
    this.accuracyWeight = accuracyWeight;
    this.figures = figures;
    this.tallies = [];
    this.spare = new Int32Array(tallier.rows);
    for (let i = 0; i < 2 * levels; i++) this.tallies.push(tallier.empty());
  }

  /** Splits a node's range of rows by `goRight`, grows both children, and gives their score. */
  divide(tally: Float32Array, from: int, to: int, node: int, level: int): float {
    const middle = this.partition(from, to);
    const left = this.tallies[2 * level];
    const right = this.tallies[2 * level + 1];
    const isLeftSmaller = middle - from < to - middle;
    const smaller = isLeftSmaller ? left : right;
    this.tallier.clear();
    this.tallier.add(this.rows, isLeftSmaller ? from : middle, isLeftSmaller ? middle : to);
    this.tallier.write(smaller);
    subtract(tally, smaller, isLeftSmaller ? right : left);
    return (
      this.grow(left, from, middle, 2 * node, level + 1) +
      this.grow(right, middle, to, 2 * node + 1, level + 1)
    );
  }

  /** Writes the statistics of one side of a cut as a leaf of the plan, and gives its score. */
  record(tally: Float32Array, slot: int, isRight: boolean, node: int): float {
    const sides = this.sides;
    const at = this.first + node * NODE_FIGURES;
    const four = slot & ~3;
    const correct = this.laneOf(sides.score(tally, four, isRight, POOLED, 1), slot);
    const brier = this.laneOf(sides.score(tally, four, isRight, POOLED, 0), slot);
    this.figures[at] = -1;
    this.figures[at + 1] = correct;
    this.figures[at + 2] = brier;
    this.figures[at + 3] = this.laneOf(sides.purity(tally, four, isRight, POOLED), slot);
    this.figures[at + 4] = this.laneOf(sides.score(tally, four, isRight, sides.real, 1), slot);
    this.figures[at + 5] = this.laneOf(sides.purity(tally, four, isRight, sides.real), slot);
    return brier + this.accuracyWeight * (correct - brier);
  }

  private grow(tally: Float32Array, from: int, to: int, node: int, level: int): float {
    const asLeaf = this.record(tally, WHOLE, false, node);
    if (level === this.levels) return asLeaf;
    const isLast = level === this.levels - 1;
    if (isLast) this.sides.rateByScore(tally, POOLED, this.accuracyWeight);
    else this.sides.rateByPurity(tally);
    const slot = this.sides.best(tally);
    if (slot === WHOLE) return asLeaf;

    if (!isLast) this.route(slot, from, to);
    const asSplit = isLast
      ? this.record(tally, slot, false, 2 * node) + this.record(tally, slot, true, 2 * node + 1)
      : this.divide(tally, from, to, node, level);
    if (asSplit <= asLeaf + this.sides.rounding(tally)) return asLeaf;
    this.figures[this.first + node * NODE_FIGURES] = slot;
    return asSplit;
  }

  private route(slot: int, from: int, to: int): void {
    const slots = this.slots;
    const rows = this.rows;
    const goRight = this.goRight;
    const columns = this.tallier.columns;
    const column = toInt(slot / BINS);
    for (let i = from; i < to; i++) goRight[i] = Number(slots[rows[i] * columns + column] > slot);
  }

  /** Gives where the right side begins. Rows keep their order, so that the real ones stay together. */
  private partition(from: int, to: int): int {
    const rows = this.rows;
    const goRight = this.goRight;
    const spare = this.spare;
    let middle = from;
    for (let i = from; i < to; i++) {
      const row = rows[i];
      spare[i - middle] = row;
      rows[middle] = row;
      middle += 1 - goRight[i];
    }
    for (let i = middle; i < to; i++) rows[i] = spare[i - middle];
    return middle;
  }

  private laneOf(lanes: Lanes, slot: int): float {
    write4(this.lanes, 0, lanes);
    return this.lanes[slot & 3];
  }
}
