import { allRows } from "../../table/dataset.ts";
import { type AxisCut, listCuts, type NodeAxis } from "./axis.ts";
import type { Binned } from "./bins.ts";
import { kernels } from "./kernels/compiled.ts";
import { STEP_FIGURES } from "./kernels/next-step.ts";
import type { NodeClasses } from "./node-classes.ts";
import { indexOfGreatest, type Scan } from "./scan.ts";

/** What one more split could do for a child, each figure in weighted rows. */
export interface NextStep {
  /** Under the best split by Gini: rows times one minus the impurity. */
  purity: number;
  /** That split: slots up to and including this one, within its column, go left. -1 for no split. */
  slot: number;
  /** Rows right under the best split by accuracy. */
  correct: number;
  /** The log Dirichlet-multinomial likelihood of the labels, averaged over all splits and no split. */
  logLikelihood: number;
  /** Rows expected right, averaged under that posterior. It discounts a split that is one of many as good. */
  expectedCorrect: number;
}

/** A cut's two children, and what one more split could do for each. */
export interface Outlook {
  /** The left child's weight in each class. */
  leftMasses: Float64Array;
  left: NextStep;
  right: NextStep;
}

/** Looks one split past the cuts of a node. Over no columns, it rates each child as a leaf. */
export class Lookahead {
  /** The whole node as a leaf: what gains are measured from. */
  readonly unsplit: NextStep;
  readonly #slots: Uint8Array;
  readonly #packed: Int32Array;
  readonly #classes: NodeClasses;
  readonly #minLeaf: number;
  readonly #whole: Int32Array;
  readonly #logFactorials: Float64Array;

  constructor({ rows, columns, slots }: Binned, classes: NodeClasses, minLeaf: number) {
    const { labels, totals, weights, effectiveRows } = classes;
    this.#slots = slots;
    this.#packed = kernels.packSlots(slots, rows);
    this.#classes = classes;
    this.#minLeaf = minLeaf;
    this.#whole = kernels.countSlots(allRows(rows), labels, totals.length, this.#packed, columns);
    this.#logFactorials = kernels.logFactorials(Math.ceil(effectiveRows) + totals.length);
    this.unsplit = nextStepAt(kernels.asLeaf(totals, weights, this.#logFactorials), 0);
  }

  /** Rates cuts, which must ascend. */
  outlooks({ rows, known }: NodeAxis, cuts: AxisCut[]): Outlook[] {
    const { labels, totals, weights } = this.#classes;
    const figures = kernels.outlooks(
      rows,
      known,
      labels,
      totals,
      weights,
      this.#minLeaf,
      this.#packed,
      this.#whole,
      this.#logFactorials,
      ...listCuts(cuts),
    );
    const stride = figures.length / cuts.length;
    return cuts.map((_, cut) => ({
      left: nextStepAt(figures, cut * stride),
      right: nextStepAt(figures, cut * stride + STEP_FIGURES),
      leftMasses: figures.subarray(cut * stride + 2 * STEP_FIGURES, (cut + 1) * stride),
    }));
  }

  /**
   * The index of the scan's best cut if the children's splits stay as in the outlook. An interaction leaves no
   * one-step peak to show where its edge is, so only this finds the edge to the row.
   */
  refine(
    { axis: { rows, known }, positions }: Scan,
    { missingLeft }: AxisCut,
    { left, right }: Outlook,
  ): number {
    const { labels, weights } = this.#classes;
    return indexOfGreatest(
      kernels.refinedPurities(
        rows,
        known,
        labels,
        weights,
        this.#slots,
        positions,
        missingLeft,
        left.slot,
        right.slot,
      ),
    );
  }
}

function nextStepAt(figures: Float64Array, at: number): NextStep {
  return {
    purity: figures[at],
    slot: figures[at + 1],
    correct: figures[at + 2],
    logLikelihood: figures[at + 3],
    expectedCorrect: figures[at + 4],
  };
}
