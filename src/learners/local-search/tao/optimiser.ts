import { Pacer } from "../../../core/pacer.ts";
import { allRows } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import type { SizeLimits } from "../../core/options.ts";
import type { FitContext } from "../../learner.ts";
import { cutToBudget } from "../leaf-budget.ts";
import { LeafSizes } from "../leaf-sizes.ts";
import type { LeafFitter } from "../leaves.ts";
import { type Fork, type SearchNode, toDraft } from "../node.ts";
import { digestOf, misrouted, type NodeStep, type ReducedProblem, ROUNDING } from "../reduced-problem.ts";
import { RowPartitioner, type Visit } from "../row-partitioner.ts";

export interface Optimised {
  root: Draft;
  report: { objectiveByPass: number[] };
}

interface PassRules {
  penalty: number;
  solves?: boolean;
  prunes?: boolean;
}

/** A pass that lowers the objective by less than this share of it is the last. */
const CONVERGED = 1e-3;

/**
 * Tree alternating optimisation (Carreira-Perpiñán and Tavallali, NeurIPS 2018). It lowers
 * loss + penalty x terms one node at a time, and accepts no change that raises it.
 */
export class Optimiser {
  readonly #rowCount: number;
  readonly #fitLeaf: LeafFitter;
  readonly #steps: NodeStep[];
  readonly #maxLeaves: number;
  readonly #leafSizes: LeafSizes | undefined;
  readonly #partitioner: RowPartitioner;
  /** Each row's loss under the highest subtree that the pass has finished. */
  readonly #losses: Float64Array;
  /** Each row's loss if it took the other side of the fork in hand. */
  readonly #otherLosses: Float64Array;
  readonly #care: Int32Array;
  readonly #signedWeights: Float64Array;

  constructor(rowCount: number, fitLeaf: LeafFitter, steps: NodeStep[], { maxLeaves, minLeaf }: SizeLimits) {
    this.#rowCount = rowCount;
    this.#fitLeaf = fitLeaf;
    this.#steps = steps;
    this.#maxLeaves = maxLeaves;
    if (minLeaf > 1) this.#leafSizes = new LeafSizes(rowCount, minLeaf);
    this.#partitioner = new RowPartitioner(rowCount);
    this.#losses = new Float64Array(rowCount);
    this.#otherLosses = new Float64Array(rowCount);
    this.#care = new Int32Array(rowCount);
    this.#signedWeights = new Float64Array(rowCount);
  }

  /**
   * Optimises a start, which may have too many leaves but none that is too small.
   * The objective is reported for each row: at the start, after each pass and once pruned.
   */
  async optimise(root: SearchNode, penalty: number, passes: number, context: FitContext): Promise<Optimised> {
    const pacer = new Pacer(context.signal);
    if (this.#maxLeaves < Infinity) {
      const visits = this.#partitioner.visits(root, allRows(this.#rowCount));
      if (visits.length >= 2 * this.#maxLeaves)
        cutToBudget(visits, this.#maxLeaves, (rows) => this.#fitLeaf(rows).score(rows, this.#losses));
    }
    let objective = await this.#pass(root, { penalty }, pacer);
    const objectives = [objective];
    // Nothing is pruned until progress slows: a node may yet earn its penalty, and a dead branch may revive.
    for (let pass = 1, prunes = false; pass <= passes; pass++) {
      const before = objective;
      objective = await this.#pass(root, { penalty, solves: true, prunes }, pacer);
      objectives.push(objective);
      context.onProgress?.({ done: pass / passes });
      if (before - objective > CONVERGED * objective + ROUNDING) continue;
      if (prunes || penalty === 0) break;
      prunes = true;
    }
    // Pruning reroutes rows, so only a pass that prunes nothing leaves every leaf fitted to its own.
    for (let terms = Infinity; root.terms < terms; ) {
      terms = root.terms;
      objective = await this.#pass(root, { penalty, prunes: true }, pacer);
    }
    const objectiveByPass = [...objectives, objective].map((sum) => sum / this.#rowCount);
    return { root: toDraft(root), report: { objectiveByPass } };
  }

  /** Deepest nodes first: a node's rows then stay the same until its turn, since only its ancestors decide them. */
  async #pass(root: SearchNode, { penalty, solves, prunes }: PassRules, pacer: Pacer): Promise<number> {
    for (const visit of this.#partitioner.visits(root, allRows(this.#rowCount)).reverse()) {
      if (pacer.due) await pacer.pause();
      const { node } = visit;
      const { fork } = node;
      if (!fork) {
        this.#refitLeaf(visit);
        continue;
      }
      const problem = (solves || prunes) && !node.isFixed ? this.#reduce(fork, visit, penalty) : undefined;
      const { test } = fork;
      if (problem && solves) await this.#solve(fork, problem, pacer);
      node.terms = fork.test.terms + fork.left.terms + fork.right.terms;
      if (!problem) continue;
      const allOneWay = prunes ? this.#lossesOneWay(visit) : [];
      if (fork.test !== test) this.#reroute(visit, this.#partitioner.sides(fork.test, visit.rows));
      if (prunes && !node.holdsFixed) this.#prune(fork, visit, allOneWay, penalty);
    }
    return this.#lossOf(allRows(this.#rowCount)) + penalty * root.terms;
  }

  #refitLeaf({ node, rows }: Visit): void {
    if (rows.length === 0) return;
    const fitted = this.#fitLeaf(rows);
    // A linear leaf's fit is regularised, so it can lose more than the model it would replace.
    const keeps = node.leaf?.linear && node.leaf.score(rows, this.#losses) < fitted.score(rows, this.#losses);
    if (!keeps && !node.isFixed) node.leaf = fitted;
    node.leaf?.score(rows, this.#losses);
  }

  #reduce(fork: Fork, { rows, leftCount }: Visit, penalty: number): ReducedProblem {
    const [losses, others] = [this.#losses, this.#otherLosses];
    this.#partitioner.score(fork.right, rows.subarray(0, leftCount), others);
    this.#partitioner.score(fork.left, rows.subarray(leftCount), others);
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const saving = losses[row] - others[row];
      this.#care[count] = row;
      this.#signedWeights[count] = i < leftCount ? saving : -saving;
      count += Number(saving !== 0);
    }
    return {
      fork,
      rows,
      leftCount,
      care: this.#care.subarray(0, count),
      signedWeights: this.#signedWeights.subarray(0, count),
      penalty,
      leafSizes: this.#leafSizes,
    };
  }

  async #solve(fork: Fork, problem: ReducedProblem, pacer: Pacer): Promise<void> {
    const { rows, care, penalty, leafSizes } = problem;
    const digest = digestOf(problem) + penalty;
    if (care.length === 0 || digest === fork.solved) return;
    fork.solved = digest;
    leafSizes?.enter(fork, rows);
    let least = misrouted(problem, this.#partitioner.sides(fork.test, care)) + penalty * fork.test.terms;
    for (const step of this.#steps) {
      const test = await step(problem, least, pacer);
      if (!test) continue;
      const cost = misrouted(problem, this.#partitioner.sides(test, care)) + penalty * test.terms;
      if (cost > least || leafSizes?.admit(test) === false) continue;
      fork.test = test;
      least = cost;
    }
  }

  #reroute({ rows, leftCount }: Visit, sides: Uint8Array): void {
    for (let i = 0; i < rows.length; i++) {
      if (sides[i] !== Number(i >= leftCount)) this.#losses[rows[i]] = this.#otherLosses[rows[i]];
    }
  }

  /** The loss if every row went left, and if every row went right. */
  #lossesOneWay({ rows, leftCount }: Visit): number[] {
    const [left, right] = [rows.subarray(0, leftCount), rows.subarray(leftCount)];
    return [
      this.#lossOf(left) + this.#lossOf(right, this.#otherLosses),
      this.#lossOf(right) + this.#lossOf(left, this.#otherLosses),
    ];
  }

  /** Replaces the node by one of its subtrees, or by a leaf, where that costs no more. */
  #prune({ left, right }: Fork, { node, rows }: Visit, allOneWay: number[], penalty: number): void {
    const rivals = [left, right].map((child, side) => ({
      child,
      cost: allOneWay[side] + penalty * child.terms,
    }));
    if (rows.length > 0) {
      const leaf = this.#fitLeaf(rows);
      rivals.unshift({ child: { leaf, terms: 0 }, cost: leaf.score(rows, this.#otherLosses) });
    }
    const { child, cost } = rivals.reduce((best, rival) =>
      rival.cost < best.cost - ROUNDING ? rival : best,
    );
    const own = this.#lossOf(rows) + penalty * node.terms;
    if (cost > own * (1 + 1e-12) + ROUNDING) return;
    node.fork = child.fork;
    node.leaf = child.leaf;
    node.terms = child.terms;
    this.#partitioner.score(node, rows, this.#losses);
  }

  #lossOf(rows: Int32Array, losses = this.#losses): number {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += losses[rows[i]];
    return sum;
  }
}
