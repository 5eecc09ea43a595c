import { sum } from "../../core/sum.ts";
import type { Split } from "../../tree/tree.ts";
import { BINS } from "./kernels/rows.ts";
import { splitAt } from "./scan.ts";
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
export function sharesOf(logits: number[]): number[] {
  const top = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - top));
  const total = sum(odds);
  return odds.map((own) => own / total);
}

export function splitOf({ axes, cuts }: Survey, slot: number): Split {
  return splitAt(axes[Math.floor(slot / BINS)], cuts[slot]);
}
