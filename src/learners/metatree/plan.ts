import { pruneToLeaves } from "../core/pruning/best-subtree.ts";
import { type AxisCut, listCuts } from "./axis.ts";
import { DEEPEST_PLAN } from "./effort.ts";
import type { Channels } from "./format.ts";
import { kernels } from "./kernels/compiled.ts";
import { ACCURACY_WEIGHT, NODE_FIGURES } from "./kernels/plan.ts";
import { poolRows, type Site } from "./pool.ts";

/** How a node would do as a leaf that predicts from its real rows, each figure in weighted rows. */
interface Worth {
  /** On the real and synthetic rows pooled. */
  correct: number;
  brier: number;
  purity: number;
  /** On the real rows alone. */
  realCorrect: number;
  realPurity: number;
}

/** The best subtree found below a cut. */
export interface Plan extends Worth {
  /** Below the cut itself, slots up to and including this one, within its column, go left. It is -1 in a leaf. */
  slot: number;
  children?: Plan[];
}

export interface Adviser {
  /** About the whole node. */
  channels: Channels;
  /** Rates some of a column's cuts, which must ascend. */
  advise(column: number, cuts: AxisCut[]): { plan: Plan; channels: Channels }[];
}

/** Rates each cut by a plan for the levels, the leaves and the leaf size that the node is allowed. */
export function planFor(site: Site): Adviser {
  const { outcomes, minLeaf, maxLeaves, teacher } = site;
  const { slots, cells, width, places } = poolRows(site);
  const levels = Math.min(site.depthLeft, DEEPEST_PLAN);
  const rows = [levels > 1 ? slots : new Uint8Array(), cells, width] as const;
  const whole = kernels.tallyAll(...rows);
  const [pooledWeight, realWeight] = [whole[1], outcomes.sums[0]];

  function channelsOf(plan: Plan): Channels {
    const [step, next, all] = [1, 2, levels].map((depth) => leavesOf(plan, depth));
    const gain = (leaves: Plan[], figure: keyof Worth, weight = pooledWeight): number =>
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
    advise(column, cuts) {
      const figures = kernels.plans(...rows, whole, places[column], ...listCuts(cuts), minLeaf, levels);
      return cuts.map((_, cut) => {
        const plan = planAt(figures, (cut * figures.length) / cuts.length, 1);
        if (maxLeaves < 2 ** levels) fitToBudget(plan, maxLeaves);
        return { plan, channels: channelsOf(plan) };
      });
    },
  };
}

function planAt(figures: Float64Array, first: number, node: number): Plan {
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

function leavesOf(plan: Plan, depth: number, leaves: Plan[] = []): Plan[] {
  if (depth === 0 || !plan.children) leaves.push(plan);
  else for (const child of plan.children) leavesOf(child, depth - 1, leaves);
  return leaves;
}

function fitToBudget(plan: Plan, maxLeaves: number): void {
  const { children } = plan;
  const lossOf = ({ correct, brier }: Plan): number =>
    -ACCURACY_WEIGHT * correct - (1 - ACCURACY_WEIGHT) * brier;
  pruneToLeaves(plan, maxLeaves, lossOf, (node) => Object.assign(node, { children: undefined }));
  // Where nothing gains, the plan is still to make the cut.
  plan.children ??= children?.map((child) => ({ ...child, children: undefined }));
}
