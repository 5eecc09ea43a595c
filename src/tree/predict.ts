import { InputError } from "../core/input-error.ts";
import { featuresFor } from "../table/conform.ts";
import { type Feature, isCategory, levelsOf } from "../table/dataset.ts";
import type { ColumnSchema, Table } from "../table/table.ts";
import { describeLevels } from "./describe.ts";
import { ensembleValues, neededColumns, type Predictor, pollTrees, treesOf } from "./ensemble.ts";
import { countOf } from "./format.ts";
import { predictValues, sharesOfNodes } from "./outputs.ts";
import { leavesOfRows } from "./route.ts";
import { columnsOfSplit } from "./shape.ts";

const LEVELS_NAMED = 3;

export interface Predictions {
  /** For each row of the table, an index into `classes`, or for regression a number. */
  values: Float64Array;
  /** Empty for regression. */
  classes: string[];
  /** One for each class: its share of the leaf's training rows, or of an ensemble's votes. */
  probabilities(row: number): number[];
  /** How many missing values and unseen categories each column held, the gravest first. */
  warnings: string[];
}

export interface PredictOptions {
  /** Hears how many missing values and unseen categories each column held. */
  onWarning?: (warning: string) => void;
}

/** One label, or for regression one number, for each row of the table. */
export function predict(
  predictor: Predictor,
  table: Table,
  options: PredictOptions = {},
): string[] | number[] {
  const { values, classes } = predictTable(predictor, table, options);
  return predictor.task === "regression" ? Array.from(values) : Array.from(values, (label) => classes[label]);
}

/** For each row of the table, the probability of each of the tree's `classes`, in that order. */
export function predictProbabilities(
  predictor: Predictor,
  table: Table,
  options: PredictOptions = {},
): number[][] {
  if (predictor.task === "regression") {
    throw new InputError("A regression tree has no classes to give probabilities for. Use predict.");
  }
  const { probabilities } = predictTable(predictor, table, options);
  return Array.from({ length: table.rows }, (_, row) => probabilities(row));
}

/** Predicts every row of a table, finding by name the columns that the splits use. */
export function predictTable(predictor: Predictor, table: Table, options: PredictOptions = {}): Predictions {
  const schemas = neededColumns(predictor);
  const features = featuresFor(table, schemas);
  const roots = new Set(
    treesOf(predictor).flatMap(({ nodes: [{ split }] }) => (split ? columnsOfSplit(split) : [])),
  );
  const warnings = features
    .flatMap((feature, column) => surprisesIn(feature, schemas[column], roots.has(schemas[column].name)))
    .sort((a, b) => b.gravity - a.gravity)
    .map(({ text }) => text);
  for (const warning of warnings) options.onWarning?.(warning);
  return { ...answer(predictor, features, table.rows), classes: predictor.classes, warnings };
}

function answer(
  predictor: Predictor,
  features: Feature[],
  rows: number,
): Pick<Predictions, "values" | "probabilities"> {
  if (!("trees" in predictor)) {
    const sharesOf = sharesOfNodes(predictor);
    const byLeaf: Map<number, number>[] = [];
    let leaves: Int32Array | undefined;
    return {
      values: predictValues(predictor, features, rows),
      probabilities(row) {
        leaves ??= leavesOfRows(predictor, features, rows);
        const leaf = leaves[row];
        byLeaf[leaf] ??= sharesOf(leaf);
        return predictor.classes.map((_, label) => byLeaf[leaf].get(label) ?? 0);
      },
    };
  }
  const { task, trees, classes } = predictor;
  if (task === "regression")
    return { values: ensembleValues(predictor, features, rows), probabilities: () => [] };
  const { winners, votes } = pollTrees(trees, features, rows);
  return {
    values: winners,
    probabilities: (row) => classes.map((_, label) => votes[row * classes.length + label] / trees.length),
  };
}

interface Surprise {
  text: string;
  /** Greater for more rows, at the first split, and for what training never saw. */
  gravity: number;
}

function surprisesIn(feature: Feature, trained: ColumnSchema, isAtRoot: boolean): Surprise[] {
  const known = isCategory(feature) ? (trained.levels?.length ?? 0) : Infinity;
  const unseen = new Set<string>();
  let unseenRows = 0;
  let missingRows = 0;
  for (const value of feature.values) {
    if (Number.isNaN(value)) missingRows++;
    else if (value >= known && value !== Infinity) {
      unseen.add(levelsOf(feature)[value]);
      unseenRows++;
    }
  }
  const surprise = (what: string, rows: number, way: string, isNew: boolean): Surprise[] => {
    if (rows === 0) return [];
    const all = rows > 1 && rows === feature.values.length ? "all " : "";
    const took = `took the tree's way for ${way}${isAtRoot ? " at its first split" : ""}`;
    const text = `"${trained.name}" ${what} in ${all}${countOf(rows, "row")}, which ${took}.`;
    return [{ text, gravity: rows * 2 ** (Number(isAtRoot) + Number(isNew)) }];
  };
  const levels = describeLevels([...unseen], LEVELS_NAMED);
  return [
    ...surprise(`has an unseen category (${levels})`, unseenRows, "unseen ones", true),
    ...surprise("is missing", missingRows, "missing values", trained.missingAs?.length === 0),
  ];
}
