import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import { DEEPEST_PLAN } from "./effort.ts";
import type { Channels } from "./format.ts";
import { kernels } from "./kernels/compiled.ts";
import { ACCURACY_WEIGHT, NODE_FIGURES } from "./kernels/plan.ts";
import { type NodeContext, poolRows } from "./pool.ts";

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

export interface CutScorer {
  /** About the whole node. */
  channels: Channels;
  /** Scores some cuts of a column's scan, by their indices, which must ascend. */
  score(column: number, cuts: number[]): { plan: SubtreePlan; channels: Channels }[];
}

/** Scores each cut by a plan for the levels, the leaves and the leaf size that the node is allowed. */
export function cutScorerFor(context: NodeContext): CutScorer {
  const { scans, outcomes, minLeaf, maxLeaves, teacher } = context;
  const { slots, cells, width, places } = poolRows(context);
  const levels = Math.min(context.depthLeft, DEEPEST_PLAN);
  const rows = [levels > 1 ? slots : new Uint8Array(), cells, width] as const;
  const whole = kernels.tallyAll(...rows);
  const [pooledWeight, realWeight] = [whole[1], outcomes.sums[0]];

  function channelsOf(plan: SubtreePlan): Channels {
    const [step, next, all] = [1, 2, levels].map((depth) => leavesOf(plan, depth));
    const gain = (leaves: SubtreePlan[], figure: keyof LeafStatistics, weight = pooledWeight): number =>
      leaves.reduce((sum, leaf) => sum + leaf[figure], -plan[figure]) / weight;
    return {
      stepAccuracyGain: gain(step, "correct"),
      stepBrierGain: gain(step, "brier"),
      stepGiniGain: gain(step, "purity"),
      nextAccuracyGain: gain(next, "correct"),
      nextGiniGain: gain(next, "purity"),
      planAccuracyGain: gain(all, "correct"),
      planBrierGain: gain(all, "brier"),
      planGiniGain: gain(all, "purity"),
      planRealAccuracyGain: gain(all, "realCorrect", realWeight),
      planRealGiniGain: gain(all, "realPurity", realWeight),
      planFullness: all.length / 2 ** levels,
    };
  }

  return {
    channels: { teacherSkill: teacher?.skill ?? 0, teacherShare: 1 - realWeight / pooledWeight },
    score(column, cuts) {
      const positions = new Int32Array(cuts.map((index) => scans[column].positions[index]));
      const missingLeft = new Uint8Array(cuts.map((index) => scans[column].missingLeft[index]));
      const figures = kernels.plans(...rows, whole, places[column], positions, missingLeft, minLeaf, levels);
      return cuts.map((_, cut) => {
        const plan = planAt(figures, (cut * figures.length) / cuts.length, 1);
        if (maxLeaves < 2 ** levels) fitToBudget(plan, maxLeaves);
        return { plan, channels: channelsOf(plan) };
      });
    },
  };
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

function fitToBudget(plan: SubtreePlan, maxLeaves: number): void {
  const { children } = plan;
  const lossOf = ({ correct, brier }: SubtreePlan): number =>
    -ACCURACY_WEIGHT * correct - (1 - ACCURACY_WEIGHT) * brier;
  pruneToLeaves(plan, maxLeaves, lossOf);
  // Where nothing gains, the plan is still to make the cut.
  plan.children ??= children?.map((child) => ({ ...child, children: undefined }));
}
