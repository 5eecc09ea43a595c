import { greatest } from "d3-array";
import type { Plan, SplitScores } from "../../tree/tree.ts";
import { BINS } from "./kernels/rows.ts";
import { impurityOf } from "./outcomes.ts";
import { type Finalists, planCuts, type SubtreePlan } from "./plan.ts";
import { type AxisScan, rowsLeftOf, splitAt } from "./scan.ts";
import { sharesOf, splitOf, winnerOf } from "./scores.ts";
import type { Survey } from "./survey.ts";

/** The finalists' logits as shares of 1, among all the cuts, beside the split that one step's gain alone would take. */
export function explainScores(survey: Survey, { slots, plans }: Finalists, logits: number[]): SplitScores {
  const { axes, cuts, outcomes } = survey;
  const shares = sharesOf(logits).map(rounded);
  const axisOf = (slot: number): AxisScan => axes[Math.floor(slot / BINS)];
  const gainOf = (slot: number): number => axisOf(slot).gains[cuts[slot]];
  const leftShareOf = (slot: number): number =>
    rounded(rowsLeftOf(axisOf(slot), cuts[slot]) / axisOf(slot).rows.length);
  const open = [...cuts.keys()].filter((slot) => cuts[slot] >= 0).sort((a, b) => cuts[a] - cuts[b]);
  const greedy = greatest(open, gainOf) ?? 0;
  const winner = winnerOf(slots, logits);
  const planBelow = (slot: number): Plan =>
    inWords(survey, plans[slots.indexOf(slot)] ?? planCuts(survey, [slot]).plans[0], true);
  return {
    columns: axes.map((axis) => ({
      column: axis.feature.schema.name,
      cuts: open
        .filter((slot) => axisOf(slot) === axis)
        .map((slot) => {
          const split = axis.levels ? undefined : splitOf(survey, slot);
          return {
            leftShare: leftShareOf(slot),
            ...(split?.kind === "threshold" && { threshold: split.threshold }),
            score: shares[slots.indexOf(slot)] ?? 0,
            gain: rounded(gainOf(slot) / impurityOf(outcomes)),
          };
        }),
    })),
    stop: shares[slots.length],
    greedy: { split: splitOf(survey, greedy), leftShare: leftShareOf(greedy) },
    plans: { network: winner === undefined ? undefined : planBelow(winner), greedy: planBelow(greedy) },
  };
}

/** Below its top, a plan cuts between bins, and has a column's missing values in the bin at one end. */
function inWords(survey: Survey, { slot, children }: SubtreePlan, isTop = false): Plan {
  const below = children?.map((child) => inWords(survey, child));
  if (!below || isTop) return { below };
  const axis = survey.axes[Math.floor(slot / BINS)];
  const split = splitAt(axis, axis.edges[slot % BINS]);
  const missing = axis.missingBin === 0 ? 0 : 1;
  if (split.kind === "missing") return { split, below: missing === 0 ? below.toReversed() : below };
  return {
    split: axis.known < axis.rows.length && "missing" in split ? { ...split, missing } : split,
    below,
  };
}

function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
