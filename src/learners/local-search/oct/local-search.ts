import type { Pacer } from "../../../core/pacer.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import { countClasses } from "../../../tree/assemble.ts";
import { instanceWeights } from "../../core/instance-weights.ts";
import { LeafSizes } from "../leaf-sizes.ts";
import { leavesByClass } from "../leaves.ts";
import type { Leaf, Test } from "../node.ts";
import { misrouted, type NodeStep, positivePart, type ReducedProblem, ROUNDING } from "../reduced-problem.ts";
import { RowPartitioner } from "../row-partitioner.ts";
import { BLANK, digestOf, forkOf, type Place, type Subtree } from "./subtree.ts";

/** Counts the values read, roughly. */
export interface Meter {
  work: number;
}

export interface Rules {
  minLeaf: number;
  /** For each term, in errors. */
  penalty: number;
}

type Parted = Pick<ReducedProblem, "rows" | "leftCount">;

/** Even with no penalty, the simpler of two equal trees wins. */
const LEAST_PENALTY = 1e-6;
/** Later passes only chase single rows. */
const MOST_PASSES = 12;
/** A split between two leaves is sought for each pair of this many classes, the heaviest at its node. */
const MOST_CLASSES = 6;
/** Setting a column up, and routing a row, take about as long as reading this many values. */
const WORK_PER_COLUMN = 50;
const WORK_PER_ROW = 4;

/**
 * Local search on errors + penalty x terms, with the moves of Dunn (2018): at any node it may change the test, put a
 * child or a leaf in the node's place, or split a leaf.
 */
export class LocalSearch {
  readonly #data: Dataset<ClassTarget>;
  readonly #steps: NodeStep[];
  readonly #meter: Meter;
  readonly #pacer: Pacer;
  readonly #penalty: number;
  readonly #minLeaf: number;
  readonly #weights: number[];
  readonly #leaves: Leaf[];
  readonly #leafSizes: LeafSizes | undefined;
  readonly #partitioner: RowPartitioner;
  /** By row, under the left subtree and under the right. */
  readonly #losses: Float64Array[];
  readonly #care: Int32Array;
  readonly #signedWeights: Float64Array;

  constructor(
    data: Dataset<ClassTarget>,
    steps: NodeStep[],
    { minLeaf, penalty }: Rules,
    meter: Meter,
    pacer: Pacer,
  ) {
    const { rows, target } = data;
    this.#data = data;
    this.#steps = steps;
    this.#meter = meter;
    this.#pacer = pacer;
    this.#penalty = Math.max(penalty, LEAST_PENALTY);
    this.#minLeaf = minLeaf;
    this.#weights = instanceWeights(target);
    this.#leaves = leavesByClass(target);
    if (minLeaf > 1) this.#leafSizes = new LeafSizes(rows, minLeaf);
    this.#partitioner = new RowPartitioner(rows);
    this.#losses = [new Float64Array(rows), new Float64Array(rows)];
    this.#care = new Int32Array(rows);
    this.#signedWeights = new Float64Array(rows);
  }

  /** Improves a tree until no move does. */
  async settle(start: Subtree, place: Place): Promise<Subtree> {
    let tree = await this.#improve(start, place);
    for (let pass = 1; pass < MOST_PASSES && tree.settled === undefined; pass++)
      tree = await this.#improve(tree, place);
    return tree;
  }

  /** The rows that go left, and those that go right. */
  divide(test: Test, rows: Int32Array): Int32Array[] {
    return sidesOf(this.#part(test, rows));
  }

  /** The tree's errors on these rows, with each row's own written to `losses`. */
  score(tree: Subtree, rows: Int32Array, losses: Float64Array): number {
    return this.#partitioner.score(tree, tree.fork ? rows.slice() : rows, losses);
  }

  #part(test: Test, given: Int32Array): Parted {
    const rows = given.slice();
    return { rows, leftCount: this.#partitioner.partition(test, rows) };
  }

  /** One pass, children first. */
  async #improve(tree: Subtree, place: Place): Promise<Subtree> {
    const { rows, levels, leaves } = place;
    if (tree.settled !== undefined && tree.settled === digestOf(tree, place)) return tree;
    if (this.#pacer.due) await this.#pacer.pause();
    this.#meter.work += rows.length + WORK_PER_COLUMN;
    const asLeaves = this.#leavesFor(rows);
    let best: Subtree = asLeaves[0];
    if (levels === 0 || leaves === 1 || best.cost <= this.#penalty || rows.length < 2 * this.#minLeaf)
      return { ...best, settled: levels === 0 ? 0 : digestOf(best, place) };

    let isSettled = true;
    let parted = { rows, leftCount: 0 };
    if (tree.fork) {
      const { test, left: oldLeft, right: oldRight } = tree.fork;
      parted = this.#part(test, rows);
      const parts = sidesOf(parted);
      const [leftSize, rightSize] = parts.map(({ length }) => length);
      if (Math.min(leftSize, rightSize) < this.#minLeaf)
        return this.#improve(leftSize > rightSize ? oldLeft : oldRight, place);
      const left = await this.#improve(oldLeft, {
        rows: parts[0],
        levels: levels - 1,
        leaves: leaves - oldRight.leaves,
      });
      const right = await this.#improve(oldRight, {
        rows: parts[1],
        levels: levels - 1,
        leaves: leaves - left.leaves,
      });
      const cost = left.cost + right.cost + this.#penalty * test.terms;
      isSettled = left.settled !== undefined && right.settled !== undefined;
      if (cost < best.cost) best = forkOf(test, left, right, cost);
    }

    const before = best;
    const isStump = best.leaves <= 2;
    const { fork } = best;
    if (fork) best = await this.#resplit(best, fork, parted);
    for (const [heavier, right] of isStump ? asLeaves.entries() : []) {
      for (const left of asLeaves.slice(heavier + 1)) {
        // Two leaves get every other class wrong.
        const floor = left.cost + right.cost - asLeaves[0].weight + this.#penalty;
        const isTried = [left, right].every(
          ({ leaf }) => leaf === fork?.left.leaf || leaf === fork?.right.leaf,
        );
        if (floor < best.cost && !isTried) best = await this.#resplit(best, { left, right }, parted);
      }
    }
    // A hyperplane starts from the test before it, so only there can a second look find more.
    if (best !== before) isSettled = levels === 1 && this.#steps.length === 1;
    return { ...best, settled: isSettled ? digestOf(best, place) : undefined };
  }

  /** A leaf for each of the heaviest classes, the best first. */
  #leavesFor(rows: Int32Array): (Subtree & { weight: number })[] {
    const weights = this.#weights;
    const totals = countClasses(this.#data.target, rows).map((count, label) => count * weights[label]);
    const weight = totals.reduce((sum, total) => sum + total, 0);
    return [...totals.keys()]
      .filter((label) => totals[label] > 0)
      .sort((a, b) => totals[b] - totals[a])
      .slice(0, MOST_CLASSES)
      .map((label) => ({ ...BLANK, leaf: this.#leaves[label], cost: weight - totals[label], weight }));
  }

  /** The best of the incumbent, either subtree alone, and the two under any new test. */
  async #resplit(
    incumbent: Subtree,
    fork: { test?: Test; left: Subtree; right: Subtree },
    { rows, leftCount }: Parted,
  ): Promise<Subtree> {
    const { left, right } = fork;
    const penalty = this.#penalty;
    let best = incumbent;
    const errors = [left, right].map((subtree, side) => {
      const alone = this.score(subtree, rows, this.#losses[side]);
      const cost = alone + penalty * subtree.terms;
      if (cost < best.cost - ROUNDING) best = { ...subtree, cost };
      return alone;
    });
    const { problem, savings } = this.#reduce(fork, rows, leftCount);
    const { care, leafSizes } = problem;
    this.#meter.work +=
      WORK_PER_ROW * rows.length + this.#data.features.length * (care.length + WORK_PER_COLUMN);
    // What is left if every care point goes its better way.
    const floor = errors[0] - savings + penalty * (left.terms + right.terms);
    leafSizes?.enter(fork, rows);
    for (const step of this.#steps) {
      const test = await step(problem, best.cost - floor, this.#pacer);
      if (!test) continue;
      const cost = floor + misrouted(problem, this.#partitioner.sides(test, care)) + penalty * test.terms;
      if (cost < best.cost - ROUNDING && leafSizes?.admit(test) !== false)
        best = forkOf(test, left, right, cost);
    }
    return best;
  }

  /** `savings` is what the care points that favour the right would save there. */
  #reduce(
    fork: ReducedProblem["fork"],
    rows: Int32Array,
    leftCount: number,
  ): { problem: ReducedProblem; savings: number } {
    const [onLeft, onRight] = this.#losses;
    const care = this.#care;
    const signedWeights = this.#signedWeights;
    let count = 0;
    let savings = 0;
    for (let i = 0; i < rows.length; i++) {
      const saving = onLeft[rows[i]] - onRight[rows[i]];
      care[count] = rows[i];
      signedWeights[count] = saving;
      savings += positivePart(saving);
      count += +(saving !== 0);
    }
    const points = { care: care.subarray(0, count), signedWeights: signedWeights.subarray(0, count) };
    return {
      problem: { fork, rows, leftCount, ...points, penalty: this.#penalty, leafSizes: this.#leafSizes },
      savings,
    };
  }
}

function sidesOf({ rows, leftCount }: Parted): Int32Array[] {
  return [rows.subarray(0, leftCount), rows.subarray(leftCount)];
}
