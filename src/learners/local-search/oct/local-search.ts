import type { Pacer } from "../../../core/pacer.ts";
import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import { allowsAnySplit, allowsSplit, type Constraints } from "../../core/constraints.ts";
import { TreeLoss } from "../loss.ts";
import {
  type Fork,
  type NodeStep,
  positivePart,
  ROUNDING,
  SplitSolver,
  termsOf,
} from "../reduced-problem.ts";
import { BLANK, digestOf, forkOf, type Place, type Subtree } from "./subtree.ts";

/** Counts the values read, roughly. */
export interface Meter {
  work: number;
}

interface SearchRules extends Constraints {
  /** For each term, in errors. */
  penalty: number;
}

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
 * Local search on errors + penalty x terms, with the moves of Dunn (2018): at any node it may change the split, put a
 * child or a leaf in the node's place, or split a leaf.
 */
export class LocalSearch {
  readonly #columnCount: number;
  readonly #constraints: Constraints;
  readonly #penalty: number;
  readonly #meter: Meter;
  readonly #pacer: Pacer;
  readonly #loss: TreeLoss;
  readonly #solver: SplitSolver;
  /** By row, under the left subtree and under the right. */
  readonly #losses: Float64Array[];

  constructor(data: Dataset<ClassTarget>, steps: NodeStep[], rules: SearchRules, meter: Meter, pacer: Pacer) {
    this.#columnCount = data.features.length;
    this.#constraints = rules;
    this.#meter = meter;
    this.#pacer = pacer;
    this.#loss = new TreeLoss(data);
    this.#penalty = Math.max(rules.penalty, LEAST_PENALTY) * this.#loss.unit;
    this.#solver = new SplitSolver(data.rows, steps, rules, this.#loss.partitioner);
    this.#losses = [new Float64Array(data.rows), new Float64Array(data.rows)];
  }

  /** Improves a tree until no move does. */
  async settle(start: Subtree, place: Place): Promise<Subtree> {
    let tree = await this.#improve(start, place);
    for (let pass = 1; pass < MOST_PASSES && tree.settled === undefined; pass++)
      tree = await this.#improve(tree, place);
    return tree;
  }

  /** The rows that go left, and those that go right. */
  divide(split: Split, rows: Int32Array): Int32Array[] {
    return this.#loss.partitioner.divide(split, rows.slice());
  }

  /** The tree's errors on these rows, with each row's own written to `losses`. */
  score(tree: Subtree, rows: Int32Array, losses: Float64Array): number {
    return this.#loss.score(tree, tree.split ? rows.slice() : rows, losses);
  }

  /** One pass, children first. */
  async #improve(tree: Subtree, place: Place): Promise<Subtree> {
    const { levels, leaves } = place;
    if (tree.settled !== undefined && tree.settled === digestOf(tree, place)) return tree;
    if (this.#pacer.due) await this.#pacer.pause();
    let { rows } = place;
    this.#meter.work += rows.length + WORK_PER_COLUMN;
    const asLeaves = this.#leavesFor(rows);
    let [best] = asLeaves;
    if (
      levels === 0 ||
      leaves === 1 ||
      best.cost <= this.#penalty ||
      !allowsAnySplit(this.#constraints, rows.length)
    )
      return { ...best, settled: levels === 0 ? 0 : digestOf(best, place) };

    let isSettled = true;
    let leftCount = 0;
    if (tree.split && tree.children) {
      const [oldLeft, oldRight] = tree.children;
      rows = rows.slice();
      const [leftRows, rightRows] = this.#loss.partitioner.divide(tree.split, rows);
      leftCount = leftRows.length;
      if (!allowsSplit(this.#constraints, leftCount, rows.length))
        return this.#improve(leftCount > rightRows.length ? oldLeft : oldRight, place);
      const below = levels - 1;
      const left = await this.#improve(oldLeft, {
        rows: leftRows,
        levels: below,
        leaves: leaves - oldRight.leaves,
      });
      const right = await this.#improve(oldRight, {
        rows: rightRows,
        levels: below,
        leaves: leaves - left.leaves,
      });
      const cost = left.cost + right.cost + this.#penalty * termsOf(tree.split);
      isSettled = left.settled !== undefined && right.settled !== undefined;
      if (cost < best.cost) best = forkOf(tree.split, [left, right], cost);
    }

    const before = best;
    const { split, children } = before;
    if (children) best = await this.#resplit(best, { split, children, rows, leftCount });
    for (const [heavier, right] of before.leaves <= 2 ? asLeaves.entries() : []) {
      for (const left of asLeaves.slice(heavier + 1)) {
        // Two leaves get every other class wrong.
        const floor = left.cost + right.cost - left.stats.weight + this.#penalty;
        const isTried = [left, right].every(({ stats }) =>
          children?.some((old) => old.stats.prediction === stats.prediction),
        );
        if (floor < best.cost && !isTried)
          best = await this.#resplit(best, { children: [left, right], rows, leftCount });
      }
    }
    // A hyperplane starts from the split before it, so only there can a second look find more.
    if (best !== before) isSettled = levels === 1 && this.#solver.steps.length === 1;
    return { ...best, settled: isSettled ? digestOf(best, place) : undefined };
  }

  /** A leaf for each of the heaviest classes, the best first. */
  #leavesFor(rows: Int32Array): Subtree[] {
    const { criterion } = this.#loss;
    const stats = criterion.enter(rows);
    const { total, totals } = criterion;
    return total.slots
      .toSorted((a, b) => totals[b] - totals[a] || a - b)
      .slice(0, MOST_CLASSES)
      .map((prediction) => ({
        ...BLANK,
        stats: { ...stats, prediction },
        cost: stats.weight - totals[prediction],
      }));
  }

  /** The best of the incumbent, either subtree alone, and the two under any new split. */
  async #resplit(incumbent: Subtree, fork: Fork & { children: Subtree[] }): Promise<Subtree> {
    const { rows } = fork;
    const children: Subtree[] = fork.children;
    const penalty = this.#penalty;
    let best = incumbent;
    const errors = children.map((subtree, side) => {
      const alone = this.score(subtree, rows, this.#losses[side]);
      const cost = alone + penalty * subtree.terms;
      if (cost < best.cost - ROUNDING) best = { ...subtree, cost };
      return alone;
    });
    const problem = this.#solver.reduce(fork, penalty, this.#losses);
    const { signedWeights } = problem;
    this.#meter.work +=
      WORK_PER_ROW * rows.length + this.#columnCount * (signedWeights.length + WORK_PER_COLUMN);
    // What is left if every care point goes its better way.
    let floor = errors[0] + penalty * (children[0].terms + children[1].terms);
    for (let i = 0; i < signedWeights.length; i++) floor -= positivePart(signedWeights[i]);
    const found = await this.#solver.solve(problem, best.cost - floor, ROUNDING, this.#pacer);
    return found
      ? forkOf(found.split, found.isFlipped ? children.toReversed() : children, floor + found.cost)
      : best;
  }
}
