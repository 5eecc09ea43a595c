import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import { thresholdAt } from "./axis.ts";
import { CUT, CUT_CHANNELS, type Evidence } from "./format.ts";
import { kernels } from "./kernels/compiled.ts";
import { NODE_FIGURES } from "./kernels/plan.ts";
import { BINS } from "./kernels/rows.ts";
import { accuracyWeightOf } from "./leaf-budget.ts";
import type { Survey } from "./survey.ts";

/** How a node would do as a leaf that predicts from its real rows, each figure in weighted rows. */
interface LeafStatistics {
  /** On the real and synthetic rows pooled. */
  correct: number;
  brier: number;
  purity: number;
  /** On the real rows alone. */
  realCorrect: number;
  realPurity: number;
}

/** The best subtree found below a cut. */
export interface SubtreePlan extends LeafStatistics {
  /** Below the cut itself, slots up to and including this one, within its column, go left. It is -1 in a leaf. */
  slot: number;
  children?: SubtreePlan[];
}

/** Some of a node's cuts with their plans. In the evidence, each is a column of one cut. */
export interface Finalists {
  slots: number[];
  plans: SubtreePlan[];
  evidence: Evidence;
}

/** Grows a plan below each of some cuts, for the levels, the leaves and the leaf size that the node is allowed. */
export function planCuts(survey: Survey, slots: number[]): Finalists {
  const { pool, node, evidence } = survey;
  const levels = evidence.node.depthLeft;
  const accuracyWeight = accuracyWeightOf(node.data.target);
  const goRight = sidesOf(survey, slots, pool.keys);
  const figures = kernels.plans(
    pool.slots,
    pool.cells,
    pool.costs,
    node.minLeaf,
    goRight,
    levels,
    accuracyWeight,
  );
  const cuts = new Float32Array(slots.length * CUT_CHANNELS);
  const plans = slots.map((slot, i) => {
    const plan = planAt(figures, (i * figures.length) / slots.length, 1);
    if (node.maxLeaves < 2 ** levels) fitToBudget(plan, node.maxLeaves, accuracyWeight);
    const [next, all] = [leavesOf(plan, 2), leavesOf(plan, levels)];
    const gain = (leaves: SubtreePlan[], figure: keyof LeafStatistics): number =>
      leaves.reduce((sum, leaf) => sum + leaf[figure], -plan[figure]);
    const at = i * CUT_CHANNELS;
    cuts.set(evidence.cuts.subarray(slot * CUT_CHANNELS, (slot + 1) * CUT_CHANNELS), at);
    cuts[at + CUT.nextAccuracyGain] = gain(next, "correct") / pool.weight;
    cuts[at + CUT.planAccuracyGain] = gain(all, "correct") / pool.weight;
    cuts[at + CUT.planBrierGain] = gain(all, "brier") / pool.weight;
    cuts[at + CUT.planGiniGain] = gain(all, "purity") / pool.weight;
    cuts[at + CUT.planRealAccuracyGain] = gain(all, "realCorrect") / pool.realWeight;
    cuts[at + CUT.planRealGiniGain] = gain(all, "realPurity") / pool.realWeight;
    cuts[at + CUT.planFullness] = all.length / 2 ** levels;
    return plan;
  });
  return { slots, plans, evidence: { columns: slots.length, cuts, node: evidence.node } };
}

/** `[cut][row]`: whether each of some cuts sends each of some rows right, given their `[column][row]` keys. */
export function sidesOf({ axes, cuts }: Survey, slots: number[], keys: Float64Array): Uint8Array {
  const rows = keys.length / axes.length;
  const goRight = new Uint8Array(slots.length * rows);
  for (const [i, slot] of slots.entries()) {
    const column = Math.floor(slot / BINS);
    const threshold = thresholdAt(axes[column], cuts[slot]);
    const missing = 1 - axes[column].missingLeft[cuts[slot]];
    for (let row = 0; row < rows; row++) {
      const key = keys[column * rows + row];
      goRight[i * rows + row] = Number.isNaN(key) ? missing : Number(key > threshold);
    }
  }
  return goRight;
}

function planAt(figures: Float64Array, first: number, node: number): SubtreePlan {
  const at = first + node * NODE_FIGURES;
  const isSplit = node === 1 || figures[at] >= 0;
  return {
    slot: figures[at],
    correct: figures[at + 1],
    brier: figures[at + 2],
    purity: figures[at + 3],
    realCorrect: figures[at + 4],
    realPurity: figures[at + 5],
    children: isSplit ? [planAt(figures, first, 2 * node), planAt(figures, first, 2 * node + 1)] : undefined,
  };
}

function leavesOf(plan: SubtreePlan, depth: number, leaves: SubtreePlan[] = []): SubtreePlan[] {
  if (depth === 0 || !plan.children) leaves.push(plan);
  else for (const child of plan.children) leavesOf(child, depth - 1, leaves);
  return leaves;
}

function fitToBudget(plan: SubtreePlan, maxLeaves: number, accuracyWeight: number): void {
  const { children } = plan;
  pruneToLeaves(
    plan,
    maxLeaves,
    ({ correct, brier }) => -accuracyWeight * correct - (1 - accuracyWeight) * brier,
  );
  // Where nothing gains, the plan is still to make the cut.
  plan.children ??= children?.map((child) => ({ ...child, children: undefined }));
}
