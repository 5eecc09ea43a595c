import { InputError } from "../../core/input-error.ts";
import { rememberLast } from "../../core/remembered.ts";
import { type ShownMetric, shownMetric } from "../../evaluate/metric-kinds.ts";
import { metricOf, scoreByLot } from "../../evaluate/score.ts";
import type { Dataset, RowSplit, Task } from "../../table/dataset.ts";
import { findColumn } from "../../table/find-column.ts";
import { type Fold, holdOut, type Partition, splitData } from "../../table/folds.ts";
import { COUNTS_NAME, wordsOf } from "../../table/infer/left-out.ts";
import { type LikelyTarget, likelyTarget } from "../../table/infer/likely-target.ts";
import { isSkewed } from "../../table/infer/skewed.ts";
import type { ColumnSchema, Table } from "../../table/table.ts";
import { type DatasetOptions, type Training, toDataset } from "../../table/training.ts";
import { countOf } from "../../tree/format.ts";
import { aimsOf, type ClassShare, rareClassOf, settleGoal } from "./goal.ts";
import type { OpenProblem } from "./settings.ts";
import type { TestFile } from "./test-file.ts";

/** What to predict and to what end, from which columns, with how large a tree, and which rows to hold out. Plain JSON. */
export interface Problem extends OpenProblem {
  target: string;
}

/** A problem's rows, ready to learn from. `partition` numbers the rows of `data`. */
export interface Prepared extends Training, Fold {
  table: Table;
  /** With the target and the goal settled, so that it means the same wherever it is stored. */
  problem: Problem;
  partition: Partition;
  /** If there is one, `test` is its rows, and nothing of `data` is held out. */
  testFile?: TestFile;
  /** For each row of `test`, its row in the test file, or else in `table`. */
  testTableRows: Int32Array;
  /** Set if the target had to be guessed, and no column stood out. */
  guess?: LikelyTarget;
  /** Set by `framedPreparer`, where the problem has formulas, a filter, counts or directions. */
  framed?: {
    /** The rows of `table` that pass the filter, each once. */
    rows: Int32Array;
    /** The columns that its framing leaves out of the features, each with the reason. */
    leftOut: Map<string, string>;
  };
}

export type Preparer = (problem: OpenProblem) => Prepared;

export type Side = keyof Fold;

/**
 * Settles what a problem leaves open, in the same way for every shell, and splits its rows. Keeps the latest problem's
 * matrices, so that every learner shares one copy and one sort. A problem that `mayBeFramed` is for `framedPreparer`.
 */
export function preparer(table: Table, fileName?: string, testFile?: TestFile): Preparer {
  const training = rememberLast((options: DatasetOptions) => toDataset(table, options));
  const split = rememberLast(({ testShare, seed, ...columns }: Problem) => {
    const all = training(columns);
    const { data } = all;
    const partition = holdOut(data, { testShare: testFile ? 0 : testShare, seed });
    const { train, test } = splitData(data, partition);
    const separate = testFile?.rowsLike(train, table);
    return {
      ...all,
      partition,
      train,
      test: separate?.data ?? test,
      testTableRows: separate?.tableRows ?? partition.test.map((row) => all.tableRows[row]),
      warnings: [...all.warnings, ...(separate?.warnings ?? [])],
    };
  });
  return rememberLast((asked: OpenProblem) => {
    const likely =
      asked.target === undefined
        ? likelyTarget(table, fileName, asked.weight)
        : { columns: [findColumn(table, asked.target).name], isSure: true };
    const [target] = likely.columns;
    const { goal, costs, positive, minRecall, flagShare, maxLeaves, minLeaf, ...rows } = asked;
    const { data, train, test, warnings, ...rest } = split({ ...rows, target });
    const problem = { ...asked, target, weight: data.target.weightColumn, ...settleGoal(data.target, asked) };
    const aims = aimsOf(data.target, problem);
    const aimed = (side: Dataset): Dataset => ({ ...side, target: { ...side.target, ...aims } });
    return {
      ...rest,
      table,
      testFile,
      problem,
      guess: likely.isSure ? undefined : likely,
      data: aimed(data),
      train: aimed(train),
      test: aimed(test),
      warnings: [...warnings, ...checkMinLeaf(train.rows, minLeaf)],
    };
  });
}

/** Most problems have no framing, and a page need not download the code for it. */
export function mayBeFramed(
  { where, derive, count, logTarget, monotone }: OpenProblem,
  table: Table,
): boolean {
  const isStated = (where ?? derive ?? count ?? logTarget ?? monotone) !== undefined;
  return isStated || table.columns.some(({ name }) => COUNTS_NAME.test(wordsOf(name)));
}

/** Throws if no tree can meet the limit, and warns if only a lone leaf can. */
function checkMinLeaf(rows: number, minLeaf = 1): string[] {
  if (minLeaf === 1 || 2 * minLeaf <= rows) return [];
  const reason = `can have ${countOf(minLeaf, "row")} in every leaf, since there are only ${countOf(rows, "training row")}.`;
  if (minLeaf > rows) throw new InputError(`No tree ${reason} Lower that limit.`);
  return [`No split ${reason}`];
}

/** The table that one side's rows come from. */
export function tableOf({ table, testFile }: Prepared, side: Side): Table {
  return side === "test" && testFile ? testFile.table : table;
}

/** Where one side's rows lie in its `tableOf`. */
export function tableRowsOf({ tableRows, partition, testTableRows }: Prepared, side: Side): Int32Array {
  return side === "test" ? testTableRows : partition.train.map((row) => tableRows[row]);
}

/** All that is known of a sound problem without its rows. Plain JSON. */
export interface Study extends Pick<Prepared, "problem" | "guess" | "guards" | "leaks"> {
  task: Task;
  /** Empty for regression. */
  classes: string[];
  metric: ShownMetric;
  /** What guessing by lot would score, where that is defined. */
  chance?: number;
  /** The class that recall and precision are about. Regression has none. */
  positive?: string;
  /** The rarest class, if it is so rare that accuracy misleads. */
  rareClass?: ClassShare;
  /** Whether a few large values of the target would decide the splits, where its logarithm could be fitted instead. */
  isSkewed?: boolean;
  target: ColumnSchema;
  features: ColumnSchema[];
  /** The table's formula columns, whether they are features or not. */
  formulas: Pick<ColumnSchema, "name" | "type">[];
  /** The column of counts, which the problem names or a guard found. */
  count?: string;
  trainRows: number;
  testRows: number;
  /** The name of the file that the test rows come from, unless they are held out. `sideName` words the difference. */
  testFile?: string;
  /** How rows are split, unless at random: as the problem says, or as a guard chose. Such rows are not independent. */
  splitBy?: RowSplit;
  /** Each guess about the file, the target and the columns. */
  warnings: string[];
}

export function describeProblem(prepared: Prepared): Study {
  const { table, problem, guess, data, train, test, guards, leaks, warnings } = prepared;
  const { target, splitBy } = data;
  const isClasses = target.task === "classification";
  return {
    problem,
    guess,
    task: target.task,
    classes: isClasses ? target.classes : [],
    metric: shownMetric(metricOf(target), target.schema),
    chance: scoreByLot(target),
    ...(isClasses && { positive: target.goal?.positive, rareClass: rareClassOf(target) }),
    ...(!isClasses && { isSkewed: isSkewed(target) }),
    target: target.schema,
    features: data.features.map((feature) => feature.schema),
    formulas: table.columns.flatMap(({ name, type, formula }) => (formula ? { name, type } : [])),
    count: target.framing?.count,
    trainRows: train.rows,
    testRows: test.rows,
    testFile: prepared.testFile?.name,
    splitBy: splitBy && { kind: splitBy.kind, column: splitBy.column },
    guards,
    leaks,
    warnings: [...new Set([...table.warnings, ...warnings])],
  };
}
