import type { Steps } from "../../../core/pacer.ts";
import { type Random, shuffle } from "../../../core/random.ts";
import { allRows } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import type { Plane } from "../../core/linear/plane.ts";
import type { Node } from "../../core/node.ts";
import type { Batch } from "./batch.ts";
import { Gate } from "./gate.ts";

/** Added to each leaf's weight, and spread over the classes. */
const SMOOTHING = 1;
const ROWS_PER_PAUSE = 256;

/** What descent keeps for one of the tree's nodes. */
interface Unit {
  /** Left and right. A leaf has none. */
  children: Unit[];
  /** A split has a gate, or else a fixed side for each of the batch's rows. */
  gate?: Gate;
  sides?: Uint8Array;
  /** At a leaf, each class's weight and log loss. */
  counts: Float64Array;
  losses: Float64Array;
}

export interface Schedule {
  norm: number;
  epochs: number;
}

/**
 * Stochastic descent on the convex-concave upper bound of a tree's log loss (Norouzi, Collins, Johnson, Fleet and
 * Kohli 2015). A row's bound is its loss in the worst leaf that one changed decision would send it to, less twice
 * that decision's margin.
 */
export class Descent {
  readonly #labels: Int32Array;
  readonly #weights: Float64Array;
  readonly #root: Unit;
  readonly #leaves: Unit[] = [];
  readonly #gates = new Map<Node, Gate>();
  /** The decision behind the last bound, and 1 or -1 as the row took its right or left. */
  #flipped: Gate | undefined;
  #sign = 0;
  /** By class, the most that any leaf loses. */
  readonly #worst: Float64Array;

  /** `gateOf` gives a split's plane, or if it is not to be moved, the side that each of the batch's rows takes. */
  constructor(start: Node, gateOf: (split: Split) => Plane | Uint8Array, batch: Batch, norm: number) {
    const { rows, classCount } = batch;
    this.#labels = batch.labels;
    this.#weights = batch.weights;
    this.#worst = new Float64Array(classCount);
    const unitOf = (node: Node): Unit => {
      const given = node.split && gateOf(node.split);
      const [gate, sides] =
        given instanceof Uint8Array ? [undefined, given] : [given && new Gate(given, batch, norm)];
      const size = given ? 0 : classCount;
      const unit = {
        children: [],
        gate,
        sides,
        counts: new Float64Array(size),
        losses: new Float64Array(size),
      };
      if (gate) this.#gates.set(node, gate);
      if (!given) this.#leaves.push(unit);
      queue.push({ node, unit });
      return unit;
    };
    const queue: { node: Node; unit: Unit }[] = [];
    this.#root = unitOf(start);
    for (const { node, unit } of queue) unit.children = node.children?.map(unitOf) ?? [];
    for (let position = 0; position < rows.length; position++) {
      for (let node = this.#root; node.children.length > 0; node = node.children[sideOf(node, position)])
        node.gate?.visit(position);
    }
  }

  /**
   * Gives the planes of the epoch with the least loss, or none if that is the start's, and the least after each epoch.
   * The step falls in a straight line from `rate` to nothing.
   */
  *run(epochs: number, random: Random, rate: number): Steps<{ planes: Map<Node, Plane>; losses: number[] }> {
    const order = allRows(this.#labels.length);
    const losses = [this.fitLeaves()];
    let planes = new Map<Node, Plane>();
    let least = losses[0];
    for (let epoch = 0; epoch < epochs && this.#gates.size > 0; epoch++) {
      shuffle(order, random);
      for (let start = 0; start < order.length; start += ROWS_PER_PAUSE) {
        this.#descend(order.subarray(start, start + ROWS_PER_PAUSE), rate * (1 - epoch / epochs));
        yield;
      }
      const loss = this.fitLeaves();
      losses.push(Math.min(loss, least));
      if (loss >= least) continue;
      least = loss;
      planes = new Map(
        [...this.#gates].map(([node, { weights, bias }]) => [node, { weights: weights.slice(), bias }]),
      );
    }
    return { planes, losses };
  }

  /** Gives each leaf the class shares of its own rows, and returns the mean loss. */
  fitLeaves(): number {
    const labels = this.#labels;
    for (const { counts } of this.#leaves) counts.fill(0);
    for (let position = 0; position < labels.length; position++)
      leafOf(this.#root, position).counts[labels[position]] += this.#weights[position];
    this.#worst.fill(0);
    let sum = 0;
    for (const { counts, losses } of this.#leaves) {
      const total = counts.reduce((all, count) => all + count, SMOOTHING);
      for (let label = 0; label < counts.length; label++) {
        losses[label] = Math.log(total / (counts[label] + SMOOTHING / counts.length));
        this.#worst[label] = Math.max(this.#worst[label], losses[label]);
        sum += counts[label] * losses[label];
      }
    }
    return sum / labels.length;
  }

  lossOf(position: number): number {
    return leafOf(this.#root, position).losses[this.#labels[position]];
  }

  boundOf(position: number): number {
    const label = this.#labels[position];
    let bound = this.lossOf(position);
    this.#flipped = undefined;
    for (let node = this.#root; node.children.length > 0; ) {
      const margin = node.gate?.marginOf(position) ?? (node.sides?.[position] ? Infinity : -Infinity);
      const side = +(margin > 0);
      const price = 2 * Math.abs(margin);
      const flipped =
        this.#worst[label] - price > bound
          ? leafOf(node.children[1 - side], position).losses[label] - price
          : 0;
      if (flipped > bound) {
        bound = flipped;
        this.#flipped = node.gate;
        this.#sign = 2 * side - 1;
      }
      node = node.children[side];
    }
    return bound;
  }

  #descend(positions: Int32Array, rate: number): void {
    for (let i = 0; i < positions.length; i++) {
      this.boundOf(positions[i]);
      this.#flipped?.push(positions[i], this.#sign * rate * this.#weights[positions[i]]);
    }
  }
}

function sideOf({ gate, sides }: Unit, position: number): number {
  return gate ? +(gate.marginOf(position) > 0) : (sides?.[position] ?? 0);
}

function leafOf(from: Unit, position: number): Unit {
  let node = from;
  while (node.children.length > 0) node = node.children[sideOf(node, position)];
  return node;
}
