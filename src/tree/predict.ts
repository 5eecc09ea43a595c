import { InputError } from "../core/input-error.ts";
import { featuresFor } from "../table/conform.ts";
import { type Feature, gather, isCategory, levelsOf } from "../table/dataset.ts";
import { predictedValue } from "../table/summary.ts";
import type { ColumnSchema, Table } from "../table/table.ts";
import { describeLevels } from "./describe.ts";
import { ensembleValues, neededColumns, type Predictor, pollTrees, treesOf } from "./ensemble.ts";
import { countOf } from "./format.ts";
import { namesOfLeaves } from "./names.ts";
import { meanRisks, sharesOfNodes, valuesAt } from "./outputs.ts";
import { leavesOfRows, rowsAskedAbout } from "./route.ts";
import { leavesByThresholds } from "./route-thresholds.ts";
import { columnsOfSplit } from "./shape.ts";

const LEVELS_NAMED = 3;

export interface Predictions {
  /** For each row of the table, an index into `classes`, or for regression a number. */
  values: Float64Array;
  /** Empty for regression. */
  classes: string[];
  /** The row's label or number, or its date or time as text. */
  answer(row: number): string | number;
  /** One for each class: its share of the leaf's training rows, or of an ensemble's votes. */
  probabilities(row: number): number[];
  /** The number of the row's leaf, from 1, left to right. An ensemble has none. */
  leaf?(row: number): number;
  /** The name of the row's leaf, in a tree that names any. */
  segment?(row: number): string;
  /** How the columns differ from the tree's, and how many missing values and unseen categories each held. The gravest first. */
  warnings: string[];
}

export interface PredictOptions {
  /** Hears how many missing values and unseen categories each column held. */
  onWarning?: (warning: string) => void;
}

/** For each row of the table: a label, a number, or as text a date or a time, as the target is. */
export function predict(
  predictor: Predictor,
  table: Table,
  options: PredictOptions = {},
): string[] | number[] {
  const { answer } = predictTable(predictor, table, options);
  return Array.from({ length: table.rows }, (_, row) => answer(row)) as string[] | number[];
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
  const warnings: string[] = [];
  const features = featuresFor(table, schemas, (warning) => warnings.push(warning));
  const roots = new Set(
    treesOf(predictor).flatMap(({ nodes: [{ split }] }) => (split ? columnsOfSplit(split) : [])),
  );
  const surprises = features.flatMap((feature, column) => {
    const { name, moreLevels } = schemas[column];
    // A saved tree leaves out the labels that no split names, so only a split that meets one can tell that it is new.
    const asked = moreLevels && rowsAskedAbout(name, treesOf(predictor), features, table.rows);
    return surprisesIn(
      feature,
      asked ? gather(feature.values, asked) : feature.values,
      schemas[column],
      roots.has(name),
    );
  });
  for (const { text } of surprises.sort((a, b) => b.gravity - a.gravity)) warnings.push(text);
  for (const warning of warnings) options.onWarning?.(warning);

  const { task, classes, target } = predictor;
  const outputs = outputsOf(predictor, features, table.rows);
  const { values } = outputs;
  const answer = (row: number) =>
    task === "regression" ? predictedValue(values[row], target) : classes[values[row]];
  return { ...outputs, answer, classes, warnings };
}

function outputsOf(
  predictor: Predictor,
  features: Feature[],
  rows: number,
): Pick<Predictions, "values" | "probabilities" | "leaf" | "segment"> {
  if (!("trees" in predictor)) {
    const sharesOf = sharesOfNodes(predictor);
    const byLeaf: Map<number, number>[] = [];
    const leaves = leavesByThresholds(predictor, features, rows) ?? leavesOfRows(predictor, features, rows);
    let count = 0;
    const numbers = predictor.nodes.map(({ split }) => (split ? 0 : ++count));
    return {
      values: valuesAt(predictor, features, leaves),
      leaf: (row) => numbers[leaves[row]],
      segment: namesOfLeaves(predictor) && ((row) => predictor.nodes[leaves[row]].name ?? ""),
      probabilities(row) {
        const leaf = leaves[row];
        byLeaf[leaf] ??= sharesOf(leaf);
        return predictor.classes.map((_, label) => byLeaf[leaf].get(label) ?? 0);
      },
    };
  }
  const { task, trees, classes } = predictor;
  if (task === "regression")
    return { values: ensembleValues(predictor, features, rows), probabilities: () => [] };
  if (predictor.cut !== undefined) {
    const risks = classes.map((_, label) => meanRisks(trees, features, rows, label));
    const values = ensembleValues(predictor, features, rows);
    return { values, probabilities: (row) => risks.map((ofClass) => ofClass[row]) };
  }
  const { winners, votes } = pollTrees(trees, features, rows);
  return {
    values: winners,
    probabilities: (row) => classes.map((_, label) => votes[row * classes.length + label] / trees.length),
  };
}

function countMissing(values: Float64Array): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) count++;
  return count;
}

interface Surprise {
  text: string;
  /** Greater for more rows, at the first split, and for what training never saw. */
  gravity: number;
}

function surprisesIn(
  feature: Feature,
  asked: Float64Array,
  trained: ColumnSchema,
  isAtRoot: boolean,
): Surprise[] {
  const known = trained.levels?.length ?? 0;
  const unseen = new Set<string>();
  let unseenRows = 0;
  const missingRows = countMissing(feature.values);
  for (const value of isCategory(feature) ? asked : []) {
    if (value >= known && value !== Infinity) {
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
