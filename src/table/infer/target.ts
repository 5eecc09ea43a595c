import { greatest } from "d3-array";
import { InputError } from "../../core/input-error.ts";
import { sum } from "../../core/sum.ts";
import { allRows, gather, type Target, type Task } from "../dataset.ts";
import { findColumn, schemaOf } from "../find-column.ts";
import { rowsWhere } from "../folds.ts";
import { LIMITS } from "../limits.ts";
import { lookUp } from "../look-up.ts";
import { valueText } from "../summary.ts";
import type { Column, NumberColumn, Table } from "../table.ts";
import { checkedWeights, weightsIn } from "../weights.ts";
import { countOf, quoted } from "../wording.ts";
import { leftOutByDefault, wordsOf } from "./left-out.ts";

const TARGET_NAME = /^(target|label|outcome|class|survived|churn(ed)?|diagnosis|species)$/i;
const CLASS_NAME = /(^|[\W_])(class|label|target|category|type|kind|digit|letter|cluster|group)($|[\W_])/i;
const COUNT_NAME = /(^| )(count|cnt|num|number of|n|total|age|score|(?!species|series)\w{3,}[^isu]s)( |$)/;

export interface TargetOptions {
  /** The column to predict. By default, `guessTarget`'s. */
  target?: string;
  /** By default labels, and numbers that look like codes for them, are classes. Other numbers are for regression. */
  task?: Task;
  /** The column that says how much each row matters. It is neither the target nor a feature. */
  weight?: string;
}

export interface LabelledRows {
  target: Target;
  /** The table's rows that have a label and do not weigh 0, ascending. `target` has one entry for each. */
  tableRows: Int32Array;
  warnings: string[];
}

/** The columns that it would make sense to predict. */
export function usableTargets(table: Table, weight?: string): Column[] {
  const leftOut = leftOutByDefault(table);
  return columnsBut(table, weight).filter(
    (column) => !leftOut.has(column.name) && column.type !== "date" && varies(column),
  );
}

function columnsBut(table: Table, weight?: string): Column[] {
  const weights = weight === undefined ? undefined : findColumn(table, weight);
  return table.columns.filter((column) => column !== weights);
}

const varies = (column: Column): boolean => countDistinct(column, 1) > 1;

/** The last column, unless that is of no use, or numbers follow a column that is named like a target. */
export function guessTarget(table: Table, weight?: string): string {
  const [usable, columns] = [usableTargets(table, weight), columnsBut(table, weight)];
  const last = usable.at(-1) ?? columns.findLast(varies) ?? columns.at(-1) ?? table.columns[0];
  const isNamed = ({ name }: Column) => TARGET_NAME.test(name);
  const plainlyNamed = usable.findLast(({ name }) => /^target$/i.test(name));
  if (plainlyNamed || isNamed(last)) return (plainlyNamed ?? last).name;
  // A last column of yes and no is the likelier target even so: a passenger's "class" is only a feature.
  const isLastLikely = last.levels !== undefined && (last.levels.length === 2 || CLASS_NAME.test(last.name));
  const named = usable.findLast(
    (column) => isNamed(column) && !(isLastLikely && /^(class|species|label)$/i.test(column.name)),
  );
  return (named ?? last).name;
}

/** The target as classes or numbers. Unlike `toDataset`, this does not ask whether anything can be learned from it. */
export function targetOf(table: Table, options: TargetOptions = {}): LabelledRows {
  const column = findColumn(table, options.target ?? guessTarget(table, options.weight));
  const weight = options.weight === undefined ? undefined : findColumn(table, options.weight);
  const name = quoted(column.name);
  if (weight === column) {
    throw new InputError(`${name} cannot be both the target and the weight. Choose another column for one.`);
  }
  if (column.whyEmpty) {
    throw new InputError(`Column ${name} holds ${column.whyEmpty}. Open the workbook in Excel and save it.`);
  }
  if (options.task !== undefined && options.task !== "classification" && options.task !== "regression") {
    throw new InputError(`The task must be "classification" or "regression", not "${options.task}".`);
  }
  if ("codes" in column) {
    if (options.task === "regression") {
      throw new InputError(
        `Regression needs numbers, but ${name} holds labels such as ${quoted(column.levels[0] ?? "")}. Choose classification or another target.`,
      );
    }
    const values = lookUp(allRows(column.levels.length), column.codes);
    const { tableRows, warnings, ...weighted } = usableRows(values, "classification", column.name, weight);
    let { levels: classes, codes: labels } = column;
    if (tableRows.length < table.rows) labels = tableRows.map((row) => column.codes[row]);
    if (weight || column.formula || column.ordered) {
      // A class that has no rows, or only rows that weigh 0, is no class.
      const present = new Map([...new Set(labels)].sort((a, b) => a - b).map((code, label) => [code, label]));
      classes = classes.filter((_, code) => present.has(code));
      labels = labels.map((code) => present.get(code) as number);
    }
    const schema = schemaOf({ ...column, levels: classes });
    return { target: { task: "classification", schema, classes, labels, ...weighted }, tableRows, warnings };
  }

  const weights = weight && weightsIn(weight);
  const counted = weights
    ? column.values.map((value, row) => (weights[row] === 0 ? Number.NaN : value))
    : column.values;
  const distinct = distinctValues(counted, LIMITS.classes);
  const task = options.task ?? guessTask({ ...column, values: counted }, distinct, table);
  const { tableRows, warnings, ...weighted } = usableRows(column.values, task, column.name, weight);
  if (!options.task && task === "regression") {
    warnings.unshift(
      `The target ${name} is a measurement with many different values, so the task is regression. Set the task to classification to treat each value as a class.`,
    );
  } else if (!options.task && distinct.length > 2) {
    warnings.unshift(
      `The target ${name} holds ${countOf(distinct.length, "different number")}, which were taken for classes. Set the task to regression if they are amounts.`,
    );
  }
  const values = tableRows.length === table.rows ? column.values : gather(column.values, tableRows);
  const schema = schemaOf(column);
  if (task === "regression") return { target: { task, schema, values, ...weighted }, tableRows, warnings };
  checkClassCount(distinct.length, column.name);
  const labelOf = new Map(distinct.map((value, label) => [value, label]));
  const labels = allRows(values.length).map((row) => labelOf.get(values[row]) as number);
  const classes = distinct.map((value) => valueText(value, column));
  return { target: { task, schema, classes, labels, ...weighted }, tableRows, warnings };
}

export function checkClassCount(classes: number, name: string): void {
  if (classes <= LIMITS.classes) return;
  throw new InputError(
    `The target ${quoted(name)} has more than the limit of ${countOf(LIMITS.classes, "class", "classes")}. Choose another target, or regression if it holds amounts.`,
  );
}

type UsableRows = Omit<LabelledRows, "target"> & Pick<Target, "weights" | "weightColumn">;

/** The rows that have a label and do not weigh 0, with their weights, and a warning for each kind of row left out. */
export function usableRows(values: Float64Array, task: Task, name: string, weight?: Column): UsableRows {
  const warnings: string[] = [];
  const isAmount = task === "regression";
  const labelled = rowsWhere(values, isAmount ? Number.isFinite : (value) => !Number.isNaN(value));
  const leaveOut = (rows: number, why: string): void => {
    if (rows > 0) warnings.push(`Left out ${countOf(rows, "row")} with ${why}.`);
  };
  leaveOut(values.length - labelled.length, `no ${isAmount ? "finite value" : "label"} in ${quoted(name)}`);
  if (!weight) return { tableRows: labelled, warnings };
  const weights = checkedWeights(weight, labelled);
  const tableRows = labelled.filter((_, row) => weights[row] > 0);
  if (labelled.length > 0 && tableRows.length === 0) {
    throw new InputError(
      `Every weight in ${quoted(weight.name)} is 0, which leaves no rows. Choose another column.`,
    );
  }
  leaveOut(labelled.length - tableRows.length, `a weight of 0 in ${quoted(weight.name)}`);
  return { tableRows, warnings, weights: weights.filter((own) => own > 0), weightColumn: weight.name };
}

/** Stops counting numbers once there are more than `most`. */
export function countDistinct(column: Column, most: number): number {
  return ("codes" in column ? column.levels : distinctValues(column.values, most)).length;
}

/** Ascending. Stops looking once there are more than `most`. */
function distinctValues(values: Float64Array, most: number): number[] {
  const distinct = new Set<number>();
  for (let row = 0; row < values.length && distinct.size <= most; row++) {
    if (!Number.isNaN(values[row])) distinct.add(values[row]);
  }
  return [...distinct].sort((a, b) => a - b);
}

function guessTask(column: NumberColumn, distinct: number[], table: Table): Task {
  const { name, type, clock, values } = column;
  const classes = distinct.length;
  if (classes <= 2) return "classification";
  if (type === "date" || clock || !distinct.every(Number.isInteger) || values.length < 2 * classes)
    return "regression";
  if (classes <= 12) return "classification";
  // Codes for many classes count up from 0 or 1, or come under a name that says what they are.
  const isCounting =
    (distinct[0] === 0 || distinct[0] === 1) && distinct[classes - 1] - distinct[0] === classes - 1;
  const isNamed = CLASS_NAME.test(name);
  const most = isCounting && isNamed ? 100 : isCounting || isNamed ? 30 : 12;
  const mayBeCodes = classes <= most && values.length >= 5 * classes;
  return mayBeCodes && (isNamed || !isCount(column, distinct, table)) ? "classification" : "regression";
}

/** Of the spread that a column's class means explain, a straight line explains at least this much of a quantity's. */
const STRAIGHT_SHARE = 0.6;

/** Codes are in no order, but a count's neighbours are alike: some other column rises or falls steadily along it. */
function isCount(target: NumberColumn, distinct: number[], { columns }: Table): boolean {
  if (COUNT_NAME.test(wordsOf(target.name))) return true;
  const fits = columns.flatMap((other) =>
    other.name !== target.name && "values" in other ? fitAlong(target.values, distinct, other.values) : [],
  );
  const best = greatest(fits, ({ byClass }) => byClass);
  if (!best) return false;
  // Class means explain about classes / rows of any column's spread by chance.
  return (
    best.byClass > (3 * distinct.length) / target.values.length && best.byLine > STRAIGHT_SHARE * best.byClass
  );
}

/** The shares of `other`'s variance that the codes explain: as classes, and by a line. The codes count up by one. */
function fitAlong(
  codes: Float64Array,
  distinct: number[],
  other: Float64Array,
): { byClass: number; byLine: number } {
  const rows = allRows(codes.length).filter((row) => Number.isFinite(codes[row] + other[row]));
  const [meanCode, mean] = [codes, other].map((values) => sum(gather(values, rows)) / rows.length);
  const classes = distinct.map((code) => ({ code: code - meanCode, rows: 0, offset: 0 }));
  let squares = 0;
  for (const row of rows) {
    classes[codes[row] - distinct[0]].rows++;
    classes[codes[row] - distinct[0]].offset += other[row] - mean;
    squares += (other[row] - mean) ** 2;
  }
  const product = sum(classes.map(({ code, offset }) => code * offset));
  const codeSquares = sum(classes.map(({ code, rows }) => rows * code ** 2));
  const between = sum(classes.map((one) => one.offset ** 2 / (one.rows || 1)));
  return { byClass: between / squares || 0, byLine: product ** 2 / (codeSquares * squares) || 0 };
}
