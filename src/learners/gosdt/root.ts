import { InputError } from "../../core/input-error.ts";
import type { Steps } from "../../core/pacer.ts";
import { sum } from "../../core/sum.ts";
import { inJavaScript, type StatefulKernels } from "../../core/wasm/link.ts";
import { shouldCompile } from "../../core/wasm/should-compile.ts";
import { isCategory } from "../../table/dataset.ts";
import type { Limits } from "../core/constraints.ts";
import { type BlockedColumn, type Cut, subsetCut, thresholdCut } from "./blocks.ts";
import type * as sources from "./kernels/index.ts";
import type { RootSplit } from "./kernels/root-split.ts";
import { ROUNDING } from "./kernels/subproblem.ts";
import type { SearchTarget } from "./rows.ts";

const MOST_SUMS = 2 ** 26;
/** The shortest searches take about this many steps for each cell. */
const STEPS_PER_CELL = 20;

export const DEEPEST = 2;

export interface GosdtRules extends Limits {
  /** What a leaf costs, as a share of all the weight. */
  lambda: number;
  /** In millions of steps. 0 is no limit. */
  budget: number;
}

/** A set of root tests on one column: a branch of the search. It yields wherever it may be paused or stopped. */
export interface RootTests {
  /** No tree that is still open under these tests costs less. Infinity once there is none. */
  lower(): number;
  /** A quick look, to find a good incumbent and first bounds. */
  survey(): Steps<void>;
  /** Scores or rules out every test. */
  close(): Steps<void>;
}

/** The kernels for a search of so many cells. Only the form that is to run is downloaded. */
export async function loadKernels(cells: number): Promise<StatefulKernels<typeof sources>> {
  if (shouldCompile(STEPS_PER_CELL * cells)) return (await import("./kernels/compiled.ts")).openKernels();
  return inJavaScript(await import("./kernels/index.ts"));
}

/** Drives the kernels' `RootSplit`, and remembers the best tree so far. Its root test is enough to rebuild it. */
export class Root {
  best: Cut | undefined;
  /** A branch need not yield before the search has taken this many steps. */
  pauseAt = 0;

  readonly #columns: BlockedColumn[];
  readonly #linked: StatefulKernels<typeof sources>;
  readonly #kernels: typeof sources;
  /** For the kernels alone to look into. */
  readonly #split: RootSplit;

  /** The columns are of no use until each has been through `add`, in order. */
  constructor(
    columns: BlockedColumn[],
    target: SearchTarget,
    { lambda, minLeaf, maxLeaves }: GosdtRules,
    linked: StatefulKernels<typeof sources>,
  ) {
    const { labels, classes, weights, total } = target;
    const counts = columns.map(({ starts }) => starts.length - 1);
    const [blocks, most] = [sum(counts), Math.max(0, ...counts)];
    if (blocks * classes.length >= MOST_SUMS) {
      throw new InputError(
        `GOSDT cannot keep counts of ${classes.length} classes for so many columns and levels. Leave out some columns, starting with "${columns[counts.indexOf(most)].feature.schema.name}".`,
      );
    }
    this.#linked = linked;
    this.#columns = columns;
    const { kernels, copyIn } = this.#linked;
    this.#kernels = kernels;
    const sums = kernels.createSums(copyIn(labels), copyIn(weights), classes.length, columns.length, blocks);
    const leastRows = Math.min(minLeaf, labels.length);
    this.#split = kernels.createRootSplit(sums, most, lambda * total, leastRows, maxLeaves > 3);
  }

  /** Sums and cells read so far. */
  get steps(): number {
    return this.#kernels.steps(this.#split);
  }

  get cost(): number {
    return this.#kernels.incumbent(this.#split);
  }

  /** Only a tree that costs less than this is an improvement. */
  get limit(): number {
    return this.cost - ROUNDING;
  }

  /** Returns the errors of the column's best stump. */
  add({ feature, order, isCut, starts }: BlockedColumn): number {
    const { kernels, copyIn } = this.#linked;
    return kernels.addColumn(this.#split, copyIn(order), copyIn(isCut), copyIn(starts), isCategory(feature));
  }

  /** Starts from the best tree of depth 1, and gives its test unless it is a lone leaf. */
  settleStump(): Cut | undefined {
    return this.#read(this.#kernels.settleStump(this.#split));
  }

  /** Puts every row on the right, but for those that `cut` sends left. */
  place(cut?: Cut): void {
    this.#kernels.reset(this.#split);
    if (cut) for (const [start, end] of cut.stretches) this.move(cut.column, start, end);
  }

  /** Moves a stretch of a column's order, which must be all on one side, to the other. */
  move(column: BlockedColumn, start: number, end: number): void {
    this.#kernels.move(this.#split, column.index, start, end);
  }

  /** Adopts the present root test, which `describe` names, if its best tree is better. */
  consider(describe: () => Cut): boolean {
    const { cost } = this;
    this.#kernels.consider(this.#split);
    if (this.cost < cost) this.best = describe();
    return this.cost < cost;
  }

  /** The best test for each side of a cut, where one pays for its extra leaf. */
  childrenOf(cut: Cut): (Cut | undefined)[] {
    this.place(cut);
    return [true, false].map((isLeft) => this.#read(this.#kernels.describeChild(this.#split, isLeft)));
  }

  /** Every threshold of a number column, with its missing values on one side. */
  thresholdsOf(column: BlockedColumn, missingLeft: boolean): RootTests {
    const thresholds = this.#kernels.createThresholds(this.#split, column.index, missingLeft);
    const [root, kernels] = [this, this.#kernels];
    function* run(): Steps<void> {
      for (;;) {
        const { cost } = root;
        const isPaused = kernels.runPhase(thresholds, root.pauseAt);
        if (root.cost < cost) root.best = thresholdCut(column, kernels.bestPosition(thresholds), missingLeft);
        if (!isPaused) return;
        yield;
      }
    }
    return { lower: () => kernels.lower(thresholds), survey: run, close: run };
  }

  /** Reads what a kernel says of a stump. */
  #read(description: Int32Array): Cut | undefined {
    const [index, ...details] = this.#linked.copyOut(description);
    const column = this.#columns[index];
    if (!column) return undefined;
    return isCategory(column.feature)
      ? subsetCut(column, details)
      : thresholdCut(column, details[0], details[1] === 1);
  }
}
