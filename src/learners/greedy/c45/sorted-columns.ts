import { gather } from "../../../table/dataset.ts";
import type { Labels } from "../../core/class-criterion.ts";
import { canCut } from "../../core/splits.ts";
import type { Cases } from "./cases.ts";

/** Where so many rows in a row have one value, those between the ends are not read. */
const STRETCH = 32;

/**
 * One node's rows, copied out in one column's order. Fetching them from all over memory is several times
 * faster in loops that do nothing else, and the sweep that follows then reads straight through.
 */
export class SortedColumns {
  readonly labels: Labels;
  readonly fractions: Float64Array;
  /** Each fraction times its class's weight. Without costs the two are one array. */
  readonly weights: Float64Array;
  /** 1 where a cut can go before the row. */
  readonly startsRun: Uint8Array;
  readonly #cases: Cases;

  constructor(cases: Cases) {
    const rowCount = cases.fractions.length;
    this.#cases = cases;
    this.labels = cases.labels.slice();
    this.fractions = new Float64Array(rowCount);
    this.weights = cases.hasCosts ? new Float64Array(rowCount) : this.fractions;
    this.startsRun = new Uint8Array(rowCount);
  }

  /** `areWhole` says that no row has been shared out. */
  fetch(order: Int32Array, areWhole: boolean): void {
    const { labels, fractions, weights } = this;
    const { labels: allLabels, fractions: allFractions, classWeights } = this.#cases;
    for (let i = 0; i < order.length; i++) labels[i] = allLabels[order[i]];
    if (areWhole) fractions.fill(1, 0, order.length);
    else gather(allFractions, order, fractions);
    if (weights === fractions) return;
    for (let i = 0; i < order.length; i++) weights[i] = fractions[i] * classWeights[labels[i]];
  }

  /** Of the first `size` rows, neighbours belong to one run unless they differ by more than `spacing`. */
  markRuns(order: Int32Array, values: Float64Array, size: number, spacing: number): void {
    const startsRun = this.startsRun.fill(0, 0, size);
    for (let start = 0; start < size; start += STRETCH) {
      const last = Math.min(start + STRETCH, size - 1);
      let before = values[order[start]];
      if (before === values[order[last]]) continue;
      for (let i = start + 1; i <= last; i++) {
        const value = values[order[i]];
        startsRun[i] = +canCut(before + spacing, value);
        before = value;
      }
    }
  }
}
