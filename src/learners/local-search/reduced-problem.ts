import type { Pacer } from "../../core/pacer.ts";
import type { Split } from "../../tree/tree.ts";
import { allowsLeaf, type Constraints } from "../core/constraints.ts";
import type { Partitioner } from "../core/growth/partitioner.ts";
import type { Node } from "../core/node.ts";
import { LeafSizes } from "./leaf-sizes.ts";

/** A node with a left and a right subtree. A leaf that is about to be split has no split yet. */
export interface Fork {
  split?: Split;
  children: Node[];
  /** All the rows that reach the node. The first `leftCount` go left as it stands. */
  rows: Int32Array;
  leftCount: number;
}

/** What is left of the objective once everything but one node's split is held fixed. */
export interface ReducedProblem extends Fork {
  /** The care points: the rows whose loss depends on which way they go. */
  care: Int32Array;
  /** For each care point, its loss on the left less its loss on the right. */
  signedWeights: Float64Array;
  penalty: number;
  /** Where leaves have a least size, what says which splits keep to it. */
  leafSizes?: LeafSizes;
  /** Where there are directions, whether the tree would keep to them under a proposal. */
  keepsDirections?: (proposal: Proposal) => boolean;
}

export interface Proposal {
  split: Split;
  /** Whether the split's first child is the fork's right one. */
  isFlipped: boolean;
}

/**
 * Proposes a split. It costs the weight of the care points that it misroutes, plus the penalty on its
 * terms, and is adopted only if that is at most `toBeat` and no leaf is left too small.
 */
export type NodeStep = (
  problem: ReducedProblem,
  toBeat: number,
  pacer: Pacer,
) => Promise<Proposal | undefined>;

/** Costs that differ by less than this are equal but for rounding. */
export const ROUNDING = 1e-9;

/** How many weights a split has, each of which costs the penalty. A split on one column has one. */
export function termsOf(split: Split): number {
  return split.kind === "oblique" ? split.terms.length : 1;
}

/** `Math.max` branches, and a care point's sign cannot be predicted. */
export function positivePart(weight: number): number {
  return (weight + Math.abs(weight)) / 2;
}

/** The weight of the care points that `sides` sends to their worse side. */
export function misrouted({ signedWeights }: ReducedProblem, sides: Uint8Array, isFlipped = false): number {
  const flip = Number(isFlipped);
  let sum = 0;
  for (let i = 0; i < signedWeights.length; i++)
    sum += positivePart((1 - 2 * (sides[i] ^ flip)) * signedWeights[i]);
  return sum;
}

/** Poses one node's problem at a time, and puts it to some steps. */
export class SplitSolver {
  readonly steps: NodeStep[];
  readonly #partitioner: Partitioner;
  readonly #leafSizes: LeafSizes | undefined;
  readonly #care: Int32Array;
  readonly #signedWeights: Float64Array;

  constructor(rowCount: number, steps: NodeStep[], constraints: Constraints, partitioner: Partitioner) {
    this.steps = steps;
    this.#partitioner = partitioner;
    if (!allowsLeaf(constraints, 1)) this.#leafSizes = new LeafSizes(rowCount, constraints, partitioner);
    this.#care = new Int32Array(rowCount);
    this.#signedWeights = new Float64Array(rowCount);
  }

  /** From each row's loss on the left and on the right, which trade places for the rows from `swappedFrom` on. */
  reduce(
    fork: Fork,
    penalty: number,
    [onLeft, onRight]: Float64Array[],
    swappedFrom = fork.rows.length,
  ): ReducedProblem {
    const { split, children, rows, leftCount } = fork;
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const saving = onLeft[row] - onRight[row];
      this.#care[count] = row;
      this.#signedWeights[count] = i < swappedFrom ? saving : -saving;
      count += +(saving !== 0);
    }
    const care = this.#care.subarray(0, count);
    const signedWeights = this.#signedWeights.subarray(0, count);
    return { split, children, rows, leftCount, care, signedWeights, penalty, leafSizes: this.#leafSizes };
  }

  /** The cheapest allowed proposal, if it beats `toBeat` by `margin` or more. */
  async solve(
    problem: ReducedProblem,
    toBeat: number,
    margin: number,
    pacer: Pacer,
  ): Promise<(Proposal & { cost: number }) | undefined> {
    const { children, rows, care, penalty, leafSizes } = problem;
    leafSizes?.enter(children, rows);
    let best: (Proposal & { cost: number }) | undefined;
    for (const step of this.steps) {
      const least = best?.cost ?? toBeat;
      const proposal = await step(problem, least, pacer);
      if (!proposal) continue;
      const { split, isFlipped } = proposal;
      const cost =
        misrouted(problem, this.#partitioner.sides(split, care), isFlipped) + penalty * termsOf(split);
      if (cost <= least - margin && leafSizes?.admit(proposal) !== false) best = { ...proposal, cost };
    }
    return best;
  }
}
