import { InputError } from "../../../core/input-error.ts";
import { Pacer } from "../../../core/pacer.ts";
import { allRows, type Dataset, type Target } from "../../../table/dataset.ts";
import type { Split } from "../../../tree/tree.ts";
import type { Limits } from "../../core/constraints.ts";
import type { Visit } from "../../core/growth/partitioner.ts";
import { Design } from "../../core/linear/design.ts";
import { Bounds } from "../../core/monotone/bounds.ts";
import { boundsOfNodes, keepsTo } from "../../core/monotone/branches.ts";
import type { Node } from "../../core/node.ts";
import { pruneToLeaves } from "../../core/pruning/best-subtree.ts";
import { fitWeights, isRanked } from "../../core/weights.ts";
import type { FitContext } from "../../learner.ts";
import { TreeLoss } from "../loss.ts";
import {
  type Fork,
  type NodeStep,
  type Proposal,
  positivePart,
  type ReducedProblem,
  ROUNDING,
  SplitSolver,
  termsOf,
} from "../reduced-problem.ts";
import { linearLeaves } from "./linear-leaves.ts";

export interface Optimised {
  root: Node;
  report: { objectiveByPass: number[] };
}

interface Settings extends Omit<Limits, "maxDepth"> {
  leaves: "constant" | "linear";
}

interface PassRules {
  penalty: number;
  solves?: boolean;
  prunes?: boolean;
}

/** A subtree that could take a node's place. */
interface Rival {
  child: Node;
  cost: number;
}

/** A pass that lowers the objective by less than this share of it is the last. */
const CONVERGED = 1e-3;

/**
 * Tree alternating optimisation (Carreira-Perpiñán and Tavallali, NeurIPS 2018). It lowers
 * loss + penalty x terms one node at a time, and accepts no change that raises it.
 */
export class Optimiser {
  readonly #rowCount: number;
  readonly #maxLeaves: number;
  readonly #loss: TreeLoss;
  readonly #solver: SplitSolver;
  readonly #bounds: Bounds | undefined;
  /** Each row's loss under the highest subtree that the pass has finished. */
  readonly #losses: Float64Array;
  /** Each row's loss if it took the other side of the fork in hand. */
  readonly #otherLosses: Float64Array;
  /** By a fork's children, the terms of all the splits in its subtree, as of the last pass. */
  readonly #terms = new WeakMap<Node[], number>();
  /** Likewise, a digest of the reduced problem that was last solved there, so that it is not solved twice. */
  readonly #solved = new WeakMap<Node[], number>();

  /** Pass the design if there is one already. */
  constructor(data: Dataset, steps: NodeStep[], settings: Settings, design?: Design) {
    const { rows, features, target } = data;
    const isLinear = settings.leaves === "linear" && target.task === "regression";
    if (isLinear && (data.bounded || target.areLogarithms))
      throw new InputError(
        `Linear leaves cannot ${data.bounded ? "keep to a direction" : "fit a logarithm"}.`,
      );
    this.#bounds = Bounds.of(data);
    this.#rowCount = rows;
    this.#maxLeaves = settings.maxLeaves;
    this.#loss = new TreeLoss(
      { ...data, target: lossTarget(target) },
      isLinear ? linearLeaves(design ?? new Design(features, rows)) : undefined,
    );
    this.#solver = new SplitSolver(rows, steps, settings, this.#loss.partitioner);
    this.#losses = new Float64Array(rows);
    this.#otherLosses = new Float64Array(rows);
  }

  /**
   * Optimises a start in place, which may have too many leaves but none that is too small.
   * The objective is reported for each row: at the start, after each pass and once pruned.
   */
  async optimise(root: Node, errorsPerTerm: number, passes: number, context: FitContext): Promise<Optimised> {
    const penalty = errorsPerTerm * this.#loss.unit;
    const pacer = new Pacer(context.signal);
    if (this.#maxLeaves < Infinity) this.#cutToBudget(root);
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
    for (let terms = Infinity; this.#termsIn(root) < terms; ) {
      terms = this.#termsIn(root);
      objective = await this.#pass(root, { penalty, prunes: true }, pacer);
    }
    const objectiveByPass = [...objectives, objective].map((sum) => sum / this.#rowCount);
    return { root, report: { objectiveByPass } };
  }

  #cutToBudget(root: Node): void {
    const loss = this.#loss;
    const visits = loss.partitioner.visits(root, allRows(this.#rowCount));
    if (visits.length < 2 * this.#maxLeaves) return;
    const losses = new Map(
      visits.map(({ node, rows }) => [node, loss.score(loss.fitLeaf(rows), rows, this.#losses)]),
    );
    pruneToLeaves(root, this.#maxLeaves, (node) => losses.get(node) ?? 0);
  }

  /** Deepest nodes first: a node's rows then stay the same until its turn, since only its ancestors decide them. */
  async #pass(root: Node, { penalty, solves, prunes }: PassRules, pacer: Pacer): Promise<number> {
    // A person's locks and labels are not to be changed, nor pruned with a node above them.
    const holdsFixed = new Set<Node>();
    const { partitioner } = this.#loss;
    const visits = partitioner.visits(root, allRows(this.#rowCount));
    const boundsOf = this.#bounds && boundsOfNodes(visits, this.#bounds);
    for (const visit of visits.reverse()) {
      if (pacer.due) await pacer.pause();
      const { node, rows, leftCount } = visit;
      const { split, children } = node;
      const isFixed = node.locked || node.label !== undefined || (children?.length ?? 0) > 2;
      if (isFixed || children?.some((child) => holdsFixed.has(child))) holdsFixed.add(node);
      if (!split || !children) {
        this.#refitLeaf(visit);
        continue;
      }
      const termsBelow = children.reduce((sum, child) => sum + this.#termsIn(child), 0);
      this.#terms.set(children, termsOf(split) + termsBelow);
      if (isFixed || !(solves || prunes)) continue;

      const problem = this.#reduce({ split, children, rows, leftCount }, penalty);
      const bounds = boundsOf?.get(node);
      const allows = (branch: Node): boolean =>
        !bounds || rows.length === 0 || keepsTo(bounds, partitioner.visits(branch, rows.slice()));
      if (bounds)
        problem.keepsDirections = ({ split, isFlipped }) =>
          allows({ ...node, split, children: isFlipped ? children.toReversed() : children });
      const oneWay =
        prunes && !holdsFixed.has(node)
          ? this.#oneWay(problem).filter(({ child }) => allows(child))
          : undefined;
      const best = solves && (await this.#solve(problem, split, pacer));
      if (best) {
        this.#reroute(problem, best);
        node.split = best.split;
        if (best.isFlipped) children.reverse();
        this.#terms.set(children, termsOf(best.split) + termsBelow);
      }
      if (oneWay) this.#prune(visit, oneWay, penalty);
    }
    return this.#lossOf(allRows(this.#rowCount)) + penalty * this.#termsIn(root);
  }

  #refitLeaf({ node, rows }: Visit): void {
    if (rows.length === 0) return;
    const lossAs = (leaf: Node): number => this.#loss.score(leaf, rows, this.#losses);
    const fitted = this.#loss.fitLeaf(rows);
    // A linear leaf's fit is regularised, so it can lose more than the model it would replace.
    const keeps = node.label !== undefined || (node.linear && lossAs(node) < lossAs(fitted));
    if (!keeps) Object.assign(node, fitted);
    lossAs(node);
  }

  #reduce(fork: Fork, penalty: number): ReducedProblem {
    const { children, rows, leftCount } = fork;
    this.#loss.score(children[1], rows.subarray(0, leftCount), this.#otherLosses);
    this.#loss.score(children[0], rows.subarray(leftCount), this.#otherLosses);
    return this.#solver.reduce(fork, penalty, [this.#losses, this.#otherLosses], leftCount);
  }

  async #solve(problem: ReducedProblem, split: Split, pacer: Pacer): Promise<Proposal | undefined> {
    const { care, children } = problem;
    if (care.length === 0 || digestOf(problem, false) === this.#solved.get(children)) return undefined;
    let cost = 0;
    for (let i = 0; i < care.length; i++)
      cost += positivePart(this.#losses[care[i]] - this.#otherLosses[care[i]]);
    const best = await this.#solver.solve(problem, cost + problem.penalty * termsOf(split), 0, pacer);
    this.#solved.set(children, digestOf(problem, best?.isFlipped === true));
    return best;
  }

  #reroute({ rows, leftCount }: Fork, { split, isFlipped }: Proposal): void {
    const sides = this.#loss.partitioner.sides(split, rows);
    const flip = Number(isFlipped);
    for (let i = 0; i < rows.length; i++) {
      if ((sides[i] ^ flip) !== Number(i >= leftCount)) this.#losses[rows[i]] = this.#otherLosses[rows[i]];
    }
  }

  /** Each subtree, with its cost if it took every row. */
  #oneWay({ children, rows, leftCount, penalty }: ReducedProblem): Rival[] {
    const parts = [rows.subarray(0, leftCount), rows.subarray(leftCount)];
    return children.map((child, side) => ({
      child,
      cost:
        this.#lossOf(parts[side]) +
        this.#lossOf(parts[1 - side], this.#otherLosses) +
        penalty * this.#termsIn(child),
    }));
  }

  /** Replaces the node by one of its subtrees, or by a leaf, where that costs no more. */
  #prune({ node, rows }: Visit, rivals: Rival[], penalty: number): void {
    if (rows.length > 0) {
      const leaf = this.#loss.fitLeaf(rows);
      rivals.unshift({ child: leaf, cost: this.#loss.score(leaf, rows, this.#otherLosses) });
    }
    const { child, cost } = rivals.reduce((best, rival) =>
      rival.cost < best.cost - ROUNDING ? rival : best,
    );
    const own = this.#lossOf(rows) + penalty * this.#termsIn(node);
    if (cost > own * (1 + 1e-12) + ROUNDING) return;
    this.#loss.score(Object.assign(node, child), rows, this.#losses);
  }

  #termsIn({ children }: Node): number {
    return (children && this.#terms.get(children)) ?? 0;
  }

  #lossOf(rows: Int32Array, losses = this.#losses): number {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += losses[rows[i]];
    return sum;
  }
}

/** To rank, the labels are fitted as the numbers 0 and 1, whose squared error is the Brier score. */
function lossTarget(target: Target): Target {
  if (target.task === "regression" || !isRanked(target)) return target;
  const values = Float64Array.from(target.labels);
  return { task: "regression", schema: target.schema, values, weights: fitWeights(target) };
}

/** Tells problems apart, whatever the order of their care points. A collision only skips one step. */
function digestOf({ care, signedWeights, penalty }: ReducedProblem, isFlipped: boolean): number {
  const scale = isFlipped ? -(2 ** 16) : 2 ** 16;
  let digest = 0;
  for (let i = 0; i < care.length; i++) {
    const mixed = Math.imul(care[i] + 1, 0x9e3779b1) ^ (signedWeights[i] * scale);
    digest = (digest + Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)) | 0;
  }
  return digest + penalty;
}
