import { type Dataset, gather, isCategory } from "../../../table/dataset.ts";
import { spacedRows } from "../../core/evenly-spaced.ts";
import type { NodeSearch } from "../../core/splitters/search.ts";
import { countKnown } from "../../core/splitters/splits.ts";
import { fitWeightsAt } from "../../core/weights.ts";
import { type BinCount, type Bins, binBetween, binsOf } from "./bins.ts";
import { ChiSquare, criticalScore } from "./chi-square.ts";

/** Pairs are tested on this many of a node's rows. */
export const MOST_PAIRED_ROWS = 2048;
/** Among more columns than this, those with the weakest main effects are not paired. */
const MOST_PAIRED_COLUMNS = 48;
const MOST_LEVELS = 256;
const MOST_PAIRED_LEVELS = 8;

export interface ColumnRanking {
  /** The columns, by falling significance. Those whose rows all share a bin come last. */
  columns: number[];
  /** How many come before those. */
  tested: number;
  isSignificant: boolean;
}

/** GUIDE's significance tests at one node. For regression, a row's class is whether it lies above the mean. */
export class NodeTests {
  readonly #data: Dataset;
  readonly #node: NodeSearch;

  constructor(data: Dataset, node: NodeSearch) {
    this.#data = data;
    this.#node = node;
  }

  testOn(rows: Int32Array): ChiSquare {
    const { target } = this.#data;
    const mean = this.#node.stats.prediction;
    const labels = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) {
      labels[i] = target.task === "regression" ? +(target.values[rows[i]] > mean) : target.labels[rows[i]];
    }
    return new ChiSquare(labels, fitWeightsAt(target, rows));
  }

  async mainEffects(): Promise<ColumnRanking> {
    const { rows, pacer } = this.#node;
    const test = this.testOn(rows);
    const scratch = new Float64Array(rows.length);
    const scores: number[] = [];
    for (const column of this.#data.features.keys()) {
      if (pacer.due) await pacer.pause();
      scores.push(test.score(this.#binsOf(column, rangesFor(test), scratch)));
    }
    const columns = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    const tested = scores.filter((score) => score >= 0).length;
    return { columns, tested, isSignificant: tested > 0 && scores[columns[0]] > criticalScore(tested) };
  }

  /** The pair of columns on whose grid the classes differ most, if that is significant. */
  async interaction({ columns, tested }: ColumnRanking): Promise<[number, number] | undefined> {
    const { pacer } = this.#node;
    const paired = columns.slice(0, Math.min(tested, MOST_PAIRED_COLUMNS));
    if (paired.length < 2) return undefined;
    const rows = spacedRows(this.#node.rows, MOST_PAIRED_ROWS);
    const test = this.testOn(rows);
    let bar = criticalScore(paired.length * (paired.length - 1));
    if (!(test.ceiling > bar)) return undefined;
    const ranges = rows.length < 45 * test.classCount ? 2 : 3;
    const bins = paired.map((column) =>
      binsOf(this.#data.features[column], rows, ranges, MOST_PAIRED_LEVELS),
    );
    let best: [number, number] | undefined;
    for (let first = 0; first < paired.length; first++) {
      if (pacer.due) await pacer.pause();
      for (let second = first + 1; second < paired.length; second++) {
        const score = test.score(bins[first], bins[second]);
        if (score > bar) [bar, best] = [score, [paired[first], paired[second]]];
      }
    }
    return best;
  }

  #binsOf(column: number, ranges: BinCount, scratch: Float64Array): Bins {
    const feature = this.#data.features[column];
    const { rows, sorted } = this.#node;
    if (this.#data.target.task === "classification" || isCategory(feature))
      return binsOf(feature, rows, ranges, MOST_LEVELS, scratch);
    const { values } = feature;
    const order = sorted(column);
    const last = Math.max(countKnown(values, order) - 1, 0);
    const quartiles = [1, 2, 3].map((quarter) => values[order[(quarter * last) >> 2]]);
    // A column that mostly holds its largest value would otherwise fill one bin.
    const below = order.findLast((row) => values[row] < values[order[last]]);
    const highest = below === undefined ? Infinity : values[below];
    return binBetween(
      gather(values, rows, scratch),
      quartiles.map((edge) => Math.min(edge, highest)),
    );
  }
}

/** Fewer bins where the cells would be too small for the test. */
export function rangesFor({ labels, classCount }: ChiSquare): BinCount {
  return labels.length < 20 * classCount ? 3 : 4;
}
