import type { ColumnSchema } from "./table.ts";

export type Task = "classification" | "regression";

/** A column as learners and trees see it. A category's values are indices into `schema.levels`. */
export interface Feature {
  schema: ColumnSchema;
  /** NaN is a missing value. Numbers may be infinite. */
  values: Float64Array;
}

/** What a classifier is for. It goes by labels, since a saved tree or a second file may number the classes otherwise. */
export interface Goal {
  positive: string;
  costs?: ReadonlyMap<string, number> | "balanced";
  /** Rows are put in order of their risk of `positive`, and flagged from the riskiest down to one of the limits below. */
  ranks?: boolean;
  minRecall?: number;
  flagShare?: number;
  /** The user's least leaf. Without one, a fit that ranks chooses its own. */
  minLeaf?: number;
}

/** By column: which way the prediction, or the positive class's rate, may move as that column rises. */
export type Directions = Record<string, "up" | "down">;

/** How the question was put, beyond the choice of columns. Each tree records it. */
export interface Framing {
  /** The filter that chose the rows. */
  where?: string;
  /** The column that said how many rows each of the file's stands for. */
  count?: string;
  /** The splits are chosen on the target's logarithm, and a node predicts its rows' geometric mean. */
  logTarget?: boolean;
  monotone?: Directions;
}

/** What both kinds of target have. */
interface Weighted {
  schema: ColumnSchema;
  /** How much each row matters, in the user's own units and always above 0. Without it, every row weighs 1. */
  weights?: Float64Array;
  /** The column that `weights` came from. */
  weightColumn?: string;
  framing?: Framing;
}

export interface ClassTarget extends Weighted {
  task: "classification";
  classes: string[];
  /** An index into `classes` for each row. */
  labels: Int32Array;
  /**
   * What it costs to get a row of each class wrong, where that is not 1 for all. Every learner weighs rows by it.
   * Only the ratios matter.
   */
  costs?: number[];
  /** The class to catch, where the trees are to show it. */
  positive?: string;
  /** What a tree on these rows is scored by. `costs` are made from it for each fit. */
  goal?: Goal;
}

export interface NumberTarget extends Weighted {
  task: "regression";
  values: Float64Array;
  /** `values` are those of `fittedTarget`, and not in the user's units. */
  areLogarithms?: boolean;
}

export type Target = ClassTarget | NumberTarget;

/** A column that decides which rows stay together, whenever some are held out. */
export interface SplitBy {
  /** `time` tests only on rows later than all training rows. `group` keeps equal values on one side. */
  kind: "time" | "group";
  column: string;
}

/** How rows are really split: as the user asked, or as a guard chose. Groups that are copies of a row have no column. */
export interface RowSplit extends Pick<SplitBy, "kind">, Partial<Pick<SplitBy, "column">> {
  /** Each class keeps its share of the groups. */
  isByClass?: boolean;
}

/** What directions are about, apart from the target, which a learner may reweigh or tame. */
export interface Bounded {
  directions: Directions;
  /** For each row: its target, or 1 for the positive class and 0 for any other. */
  outcomes: Float64Array;
  /** The user's own. */
  weights?: Float64Array;
  /** The range that every leaf's mean outcome must stay in. Only a branch of a larger tree has a finite one. */
  range: readonly [least: number, most: number];
}

/** The training matrix. Every row has a label, and nothing in it is ever modified. */
export interface Dataset<T extends Target = Target> {
  rows: number;
  features: Feature[];
  target: T;
  /**
   * Without it, rows are held out at random, class by class. It has a value for each row: a missing one counts as
   * the earliest, or as a group of its own. Subsets inherit it, so tuning holds rows out as testing does.
   */
  splitBy?: RowSplit & { values: Float64Array };
  /** Set while a learner must keep to the framing's directions. Subsets inherit it. */
  bounded?: Bounded;
}

export function isCategory(feature: Feature): boolean {
  return feature.schema.type === "category" || feature.schema.type === "text";
}

export function levelsOf(feature: Feature): string[] {
  return feature.schema.levels ?? [];
}

/** For regression, all the rows are of one class. */
export function classOf(target: Target, row: number): number {
  return target.task === "classification" ? target.labels[row] : 0;
}

/** The target as a learner is to see it: its logarithm, where that was asked for. */
export function fittedTarget<T extends Target>(target: T): T {
  const { logTarget, ...framing } = target.framing ?? {};
  if (!logTarget || target.task !== "regression") return target;
  return { ...target, framing, values: target.values.map(Math.log), areLogarithms: true };
}

export function allRows(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

/** The values of some rows. Eight at a time lets the cache misses of a long column overlap, which halves the time. */
export function gather(
  values: Float64Array,
  rows: Int32Array,
  picked: Float64Array = new Float64Array(rows.length),
): Float64Array {
  let i = 0;
  for (; i + 8 <= rows.length; i += 8) {
    const a = values[rows[i]];
    const b = values[rows[i + 1]];
    const c = values[rows[i + 2]];
    const d = values[rows[i + 3]];
    const e = values[rows[i + 4]];
    const f = values[rows[i + 5]];
    const g = values[rows[i + 6]];
    const h = values[rows[i + 7]];
    picked[i] = a;
    picked[i + 1] = b;
    picked[i + 2] = c;
    picked[i + 3] = d;
    picked[i + 4] = e;
    picked[i + 5] = f;
    picked[i + 6] = g;
    picked[i + 7] = h;
  }
  for (; i < rows.length; i++) picked[i] = values[rows[i]];
  return picked;
}
