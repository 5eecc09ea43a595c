import { type AxisCut, listCuts } from "../axis.ts";
import type { Placed } from "../bins.ts";
import { kernels } from "../kernels/compiled.ts";
import { MASSES, STEP_FIGURES, WEIGHT } from "../kernels/lookahead.ts";

/** What one more split could do for a child, each figure in weighted rows. */
interface NextStep {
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

/** What a cut and one more split of each side would gain, as shares of the node's weight. */
interface Outlook extends Omit<NextStep, "slot"> {
  /** The two sides' best splits by Gini. */
  slots: number[];
}

interface Options {
  classCount: number;
  minLeaf: number;
  /** Without this, each side is rated as a leaf. */
  looksAhead: boolean;
  /** Without this, the likelihood and the rows expected right are 0. */
  isBayesian?: boolean;
}

/** Looks one split past the cuts of a node. */
export class Lookahead {
  readonly #places: Int32Array[];
  readonly #rows: [slots: Uint8Array, cells: Float64Array, width: number];
  readonly #minLeaf: number;
  readonly #whole: Float64Array;
  readonly #logFactorials: Float64Array;
  readonly #unsplit: NextStep;

  constructor(placed: Placed, cells: Float64Array, { classCount, minLeaf, looksAhead, isBayesian }: Options) {
    const width = MASSES + classCount;
    this.#places = placed.places;
    this.#rows = [looksAhead ? placed.slots : new Uint8Array(), cells, width];
    this.#minLeaf = minLeaf;
    this.#whole = kernels.tallyAll(...this.#rows);
    this.#logFactorials = isBayesian
      ? kernels.logFactorials(Math.ceil(this.#whole[WEIGHT]) + classCount)
      : new Float64Array();
    this.#unsplit = nextStepAt(kernels.asLeaf(this.#whole.subarray(0, width), this.#logFactorials), 0);
  }

  /** Rates some of a column's cuts, which must ascend. */
  outlooks(column: number, cuts: AxisCut[]): Outlook[] {
    const figures = kernels.outlooks(
      ...this.#rows,
      this.#whole,
      this.#places[column],
      ...listCuts(cuts),
      this.#minLeaf,
      this.#logFactorials,
    );
    return cuts.map((_, cut) => {
      const [left, right] = [nextStepAt(figures, 2 * cut), nextStepAt(figures, 2 * cut + 1)];
      const gain = (figure: keyof NextStep): number =>
        (left[figure] + right[figure] - this.#unsplit[figure]) / (this.#whole[WEIGHT] || 1);
      return {
        slots: [left.slot, right.slot],
        purity: gain("purity"),
        correct: gain("correct"),
        logLikelihood: gain("logLikelihood"),
        expectedCorrect: gain("expectedCorrect"),
      };
    });
  }
}

function nextStepAt(figures: Float64Array, child: number): NextStep {
  const at = child * STEP_FIGURES;
  return {
    purity: figures[at],
    slot: figures[at + 1],
    correct: figures[at + 2],
    logLikelihood: figures[at + 3],
    expectedCorrect: figures[at + 4],
  };
}
