import type { FitContext } from "../learner.ts";

const SMALLEST_STEP = 0.01;

/** A context for the part of a fit that runs from `from` to `to` of the whole. */
export function stage(context: FitContext, from: number, to: number): FitContext {
  const { onProgress } = context;
  if (!onProgress) return context;
  return {
    ...context,
    onProgress: ({ done }) => onProgress({ done: Math.min(from + done * (to - from), to) }),
  };
}

/** Reports a top-down learner's progress. Each row is a share of the work, spread over the levels it may pass. */
export class GrowthMeter {
  readonly #rowCount: number;
  readonly #levels: number;
  readonly #onProgress: FitContext["onProgress"];
  #done = 0;
  #reported = 0;

  constructor(rowCount: number, maxDepth: number, { onProgress }: FitContext) {
    this.#rowCount = rowCount;
    this.#levels = Math.max(1, Math.min(maxDepth, Math.ceil(Math.log2(rowCount))));
    this.#onProgress = onProgress;
  }

  /** These rows have been searched for a split at this depth. */
  searched(rows: number, depth: number): void {
    if (depth < this.#levels) this.#advance(rows);
  }

  /** These rows end in a leaf at this depth, and need no more work. */
  settled(rows: number, depth: number): void {
    if (depth < this.#levels) this.#advance(rows * (this.#levels - depth));
  }

  #advance(rowLevels: number): void {
    if (!this.#onProgress) return;
    this.#done = Math.min(1, this.#done + rowLevels / (this.#rowCount * this.#levels));
    if (this.#done - this.#reported < SMALLEST_STEP) return;
    this.#reported = this.#done;
    this.#onProgress({ done: this.#done });
  }
}
