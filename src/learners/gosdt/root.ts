import { InputError } from "../../core/input-error.ts";
import { inJavaScript, type Workspace } from "../../core/wasm/link.ts";
import { shouldCompile } from "../../core/wasm/should-compile.ts";
import { type ClassTarget, isCategory } from "../../table/dataset.ts";
import { instanceWeights } from "../core/instance-weights.ts";
import { type BlockedColumn, blockCount } from "./blocks.ts";
import { type Cut, describedCut } from "./cuts.ts";
import { openWorkspace } from "./kernels/compiled.ts";
import * as sources from "./kernels/index.ts";
import type { RootSplit } from "./kernels/root-split.ts";
import { ROUNDING } from "./kernels/rules.ts";

const MOST_COUNTS = 2 ** 26;
/** The shortest searches take about this many steps for each cell. */
const STEPS_PER_CELL = 20;

export interface Limits {
  leafCost: number;
  minLeaf: number;
  maxLeaves: number;
}

/** Yields wherever the search may be paused or stopped. */
export type Steps = Generator<void, void, void>;

/** A set of root tests on one column: a branch of the search. */
export interface Branch {
  /** No tree that is still open under these tests costs less. Infinity once there is none. */
  readonly lower: number;
  /** A quick look, to find a good incumbent and first bounds. */
  survey(): Steps;
  /** Scores or rules out every test. */
  close(): Steps;
}

/** Drives the kernels' `RootSplit`, and remembers the best tree so far. Its root test is enough to rebuild it. */
export class Root {
  best: Cut | undefined;
  /** A branch need not yield before the search has taken this many steps. */
  pauseAt = 0;
  readonly kernels: typeof sources;
  /** For the kernels alone to look into. */
  readonly split: RootSplit;
  readonly labels: Int32Array;
  readonly weights: number[];

  readonly #columns: BlockedColumn[];
  readonly #workspace: Workspace<typeof sources>;

  /** The columns are of no use until each has been through `add`, in order. */
  constructor(columns: BlockedColumn[], target: ClassTarget, { leafCost, minLeaf, maxLeaves }: Limits) {
    const { labels, classes } = target;
    const blocks = Int32Array.from(columns, blockCount);
    if (blocks.reduce((sum, count) => sum + count, 0) * classes.length >= MOST_COUNTS)
      throw tooManyCounts(columns, classes.length);
    const isCompiled = shouldCompile(STEPS_PER_CELL * labels.length * columns.length);
    this.#workspace = isCompiled ? openWorkspace() : inJavaScript(sources);
    this.#columns = columns;
    const { kernels, copyIn } = this.#workspace;
    this.kernels = kernels;
    this.labels = labels;
    this.weights = instanceWeights(target);
    this.split = kernels.createRootSplit(
      copyIn(labels),
      copyIn(blocks),
      copyIn(Float64Array.from(this.weights)),
      leafCost,
      Math.min(minLeaf, labels.length),
      maxLeaves > 3,
    );
  }

  /** Counts and cells read so far. */
  get steps(): number {
    return this.kernels.steps(this.split);
  }

  get cost(): number {
    return this.kernels.incumbent(this.split);
  }

  /** Only a tree that costs less than this is an improvement. */
  get limit(): number {
    return this.cost - ROUNDING;
  }

  /** Returns the errors of the column's best stump. */
  add({ feature, order, isCut, starts }: BlockedColumn): number {
    const { copyIn } = this.#workspace;
    return this.kernels.addColumn(
      this.split,
      copyIn(order),
      copyIn(isCut),
      copyIn(starts),
      isCategory(feature),
    );
  }

  /** Starts from the best tree of depth 1, and gives its test unless it is a lone leaf. */
  settleStump(): Cut | undefined {
    return this.#read(this.kernels.settleStump(this.split));
  }

  /** Puts every row on the right, but for those that `cut` sends left. */
  place(cut?: Cut): void {
    this.kernels.reset(this.split);
    if (cut) for (const [start, end] of cut.stretches) this.move(cut.column, start, end, true);
  }

  move(column: BlockedColumn, start: number, end: number, toLeft: boolean): void {
    if (start < end) this.kernels.move(this.split, column.index, start, end, toLeft);
  }

  /** Adopts the rows' present parting, which `describe` names, if its best tree is better. */
  consider(describe: () => Cut): boolean {
    const { cost } = this;
    this.kernels.consider(this.split);
    if (this.cost < cost) this.best = describe();
    return this.cost < cost;
  }

  /** The best test for each side of a cut, where one pays for its extra leaf. */
  childrenOf(cut: Cut): (Cut | undefined)[] {
    this.place(cut);
    this.kernels.chooseChildren(this.split);
    return [true, false].map((isLeft) => this.#read(this.kernels.describeChild(this.split, isLeft)));
  }

  #read(description: Int32Array): Cut | undefined {
    return describedCut(this.#columns, this.#workspace.copyOut(description));
  }
}

function tooManyCounts(columns: BlockedColumn[], classCount: number): InputError {
  const widest = columns.reduce((most, column) => (blockCount(column) > blockCount(most) ? column : most));
  return new InputError(
    `GOSDT cannot keep counts of ${classCount} classes for so many columns and levels. Leave out some columns, starting with "${widest.feature.schema.name}".`,
  );
}
