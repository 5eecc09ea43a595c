import { sum } from "../../core/sum.ts";
import type { Split, SplitScores } from "../../tree/tree.ts";
import { BINS } from "./kernels/rows.ts";
import { type AxisScan, indexOfGreatest, rowsLeftOf, splitAt } from "./scan.ts";
import type { Survey } from "./survey.ts";

/** Logits this close count as tied, so that a backend's rounding cannot choose between twin columns. */
const TIE = 1e-3;

/** The slots of the `count` cuts with the top logits, ascending. */
export function topSlots({ cuts }: Survey, logits: ArrayLike<number>, count: number): number[] {
  const slots: number[] = [];
  for (let slot = 0; slot < cuts.length; slot++) if (cuts[slot] >= 0) slots.push(slot);
  if (slots.length <= count) return slots;
  const least = Float64Array.from(slots, (slot) => logits[slot]).sort()[slots.length - count];
  return slots.filter((slot) => logits[slot] >= least - TIE).slice(0, 2 * count);
}

/**
 * The first of the best-judged finalists, or nothing if stopping, whose logit is the last, outweighs them all. Good cuts
 * lie side by side and divide their share, so no one of them need beat it.
 */
export function winnerOf(slots: number[], logits: number[]): number | undefined {
  if (sharesOf(logits)[slots.length] > 0.5) return undefined;
  const enough = Math.max(...logits.slice(0, -1)) - TIE;
  return slots[logits.findIndex((logit) => logit >= enough)];
}

/** The softmax. */
function sharesOf(logits: number[]): number[] {
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = sum(odds);
  return odds.map((own) => own / total);
}

export function splitOf({ axes, cuts }: Survey, slot: number): Split {
  return splitAt(axes[Math.floor(slot / BINS)], cuts[slot]);
}

/** The finalists' logits as shares of 1, among all the cuts, beside the split that Gini alone would take. */
export function explainScores({ axes, cuts }: Survey, slots: number[], logits: number[]): SplitScores {
  const shares = sharesOf(logits).map(rounded);
  const greedy = axes[indexOfGreatest(axes.map(({ gains, best }) => gains[best]))];
  return {
    columns: axes.map((axis, column) => {
      const own = Array.from(cuts.subarray(column * BINS, (column + 1) * BINS));
      const ascending = own.filter((index) => index >= 0).sort((a, b) => a - b);
      return {
        column: axis.feature.schema.name,
        cuts: ascending.map((index) => {
          const split = axis.levels ? undefined : splitAt(axis, index);
          return {
            leftShare: rowShareLeftOf(axis, index),
            ...(split?.kind === "threshold" && { threshold: split.threshold }),
            score: shares[slots.indexOf(column * BINS + own.indexOf(index))] ?? 0,
          };
        }),
      };
    }),
    stop: shares[slots.length],
    greedy: {
      split: splitAt(greedy, greedy.best),
      leftShare: rowShareLeftOf(greedy, greedy.best),
    },
  };
}

function rowShareLeftOf(scan: AxisScan, index: number): number {
  return rounded(rowsLeftOf(scan, index) / scan.rows.length);
}

function rounded(share: number): number {
  return Math.round(share * 1e4) / 1e4;
}
