import { sampleIndices, seededRandom } from "../../core/random.ts";
import { agreementTolerance } from "../../evaluate/agreement.ts";
import { predictionsOf } from "../../evaluate/score.ts";
import { type Dataset, gather } from "../../table/dataset.ts";
import { weightOf } from "../../tree/counts.ts";
import { columnsOfSplit, usedColumns } from "../../tree/shape.ts";
import type { ObliqueSplit, Split, Tree } from "../../tree/tree.ts";

export type ColumnSplit = Exclude<Split, ObliqueSplit>;

/** What a tree asks, in little room however large it is. */
export interface Questions {
  /** The columns of the root's split: one, a hyperplane's several, or none for a lone leaf. */
  root: Set<string>;
  /** Each column that is used, with its heaviest splits first. A weighted sum adds no split. */
  splits: Map<string, ColumnSplit[]>;
}

/** All that is kept of one fold's tree, to tell how stable its learner is. */
export interface Sketch extends Questions {
  /** For a sample of the rows that is the same in every fold. NaN where the tree learned from the row. */
  predictions: Float64Array;
  /** Of those rows. */
  weights?: Float64Array;
  /** How far apart two predictions may be and still agree. */
  tolerance: number;
}

const MOST_SPLITS_OF_A_COLUMN = 3;
const MOST_ROWS = 2000;

export function questionsOf(tree: Tree): Questions {
  const splits = new Map([...usedColumns(tree)].map((column): [string, ColumnSplit[]] => [column, []]));
  for (const { split } of tree.nodes.toSorted((a, b) => weightOf(b) - weightOf(a))) {
    if (!split || split.kind === "oblique") continue;
    const kept = splits.get(split.column);
    if (kept && kept.length < MOST_SPLITS_OF_A_COLUMN) kept.push(split);
  }
  const { split } = tree.nodes[0];
  return { root: new Set(split && columnsOfSplit(split)), splits };
}

/** `learned` are the rows of `data` that the tree was grown on. */
export function sketchOf(tree: Tree, data: Dataset, learned: Int32Array): Sketch {
  const predicted = predictionsOf(tree, data);
  // Two deep trees agree on any row that both have learned by heart, which says nothing of the next row.
  for (const row of learned) predicted[row] = Number.NaN;
  const sample = sampleIndices(seededRandom(0), data.rows, MOST_ROWS);
  return {
    ...questionsOf(tree),
    predictions: gather(predicted, sample),
    weights: data.target.weights && gather(data.target.weights, sample),
    tolerance: agreementTolerance(data.target),
  };
}
