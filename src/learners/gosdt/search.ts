import { allRows, type ClassTarget, type Dataset, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { featureLookup, partitionRows, routerFor } from "../../tree/route.ts";
import { columnsOfSplit } from "../../tree/shape.ts";
import type { Split } from "../../tree/tree.ts";
import { type ColumnTest, splitOfTest } from "../shared/column-test.ts";
import type { BlockedColumn } from "./blocks.ts";
import { type Branch, Incumbent, type Steps } from "./incumbent.ts";
import type { RootSplit } from "./root-split.ts";
import type { SideView } from "./side-view.ts";
import { SubsetBranch } from "./subset-branch.ts";
import { ThresholdBranch } from "./threshold-branch.ts";

/** Branch and bound over root tests. */
export class Search {
  /** The share of the branches' surveys and closings that are over. */
  done = 0;

  readonly #data: Dataset<ClassTarget>;
  readonly #rootSplit: RootSplit;
  readonly #best: Incumbent;
  /** The test of the best tree of depth 1, unless that is a lone leaf. */
  readonly #stump: ColumnTest | undefined;
  readonly #branches: Branch[] = [];
  /** No tree of depth 2 costs less. */
  readonly #floor: number;

  /** Settles depth 1, from a root split with every row on the right. */
  constructor(data: Dataset<ClassTarget>, columns: BlockedColumn[], rootSplit: RootSplit) {
    const { right } = rootSplit;
    const { leafCost, maxLeaves } = rootSplit.rules;
    const ranked = columns.map((column, index) => ({ column, errors: right.scan(index) }));
    const stump = right.best(Infinity);
    this.#data = data;
    this.#rootSplit = rootSplit;
    this.#best = new Incumbent(rootSplit, stump.cost);
    this.#stump = right.testOf(stump);
    this.#floor = Math.min(
      ...[3, 4]
        .filter((leaves) => leaves <= maxLeaves)
        .map((leaves) => unpredictable(right.view, leaves) + leaves * leafCost),
    );
    // Good columns first: an early, strong incumbent prunes the rest, and is what a budget leaves behind.
    for (const { column } of ranked.sort((a, b) => a.errors - b.errors)) {
      this.#branches.push(...this.#branchesOf(column));
    }
  }

  /** Counts and cells read so far. */
  get steps(): number {
    return this.#rootSplit.work;
  }

  get upper(): number {
    return this.#best.cost;
  }

  get lower(): number {
    const open = this.#branches.reduce((least, branch) => Math.min(least, branch.lower), Infinity);
    const lower = Math.max(open, this.#floor);
    return lower < this.#best.limit ? lower : this.upper;
  }

  /** Tries the best tree under a root that came from elsewhere. */
  tryRoot(split: Split): void {
    const lookup = featureLookup(this.#data.features);
    const router = routerFor(split, lookup);
    const test = { feature: lookup(columnsOfSplit(split)[0]), goesLeft: (row: number) => router(row) === 0 };
    this.#place(test);
    this.#best.consider(() => test);
  }

  /** Searches depth 2 until the bounds meet. */
  *run(): Steps {
    const branches = this.#branches;
    for (const phase of ["survey", "close"] as const) {
      // The weakest bound first, so that the overall bound rises as early as it can.
      if (phase === "close") branches.sort((a, b) => Number(a.lower > b.lower) - Number(a.lower < b.lower));
      for (const branch of branches) {
        if (this.#floor >= this.#best.limit) return;
        yield* branch[phase]();
        this.done += 1 / (2 * branches.length);
      }
    }
  }

  /** The best tree so far. This moves the root split, so the search cannot go on afterwards. */
  finish(): Draft {
    const rows = allRows(this.#data.rows);
    const { root } = this.#best;
    if (!root) return stumpDraft(this.#stump, rows);
    this.#place(root);
    const tests = this.#rootSplit.childTests();
    const split = splitOfTest(root, rows);
    const children = this.#parts(split, rows).map((part) =>
      stumpDraft(tests[root.goesLeft(part[0]) ? 0 : 1], part),
    );
    return { split, children };
  }

  #parts(split: Split, rows: Int32Array): Int32Array[] {
    return partitionRows(rows, routerFor(split, featureLookup(this.#data.features)), 2);
  }

  #place({ goesLeft }: ColumnTest): void {
    const leftRows = new Int32Array(this.#data.rows);
    let count = 0;
    for (let row = 0; row < leftRows.length; row++) if (goesLeft(row)) leftRows[count++] = row;
    this.#rootSplit.place(leftRows.subarray(0, count));
  }

  #branchesOf(column: BlockedColumn): Branch[] {
    const [rootSplit, best] = [this.#rootSplit, this.#best];
    if (isCategory(column.feature))
      return [new SubsetBranch(column, this.#data.target.labels, rootSplit, best)];
    return (column.hasMissing ? [false, true] : [false]).map(
      (missingLeft) => new ThresholdBranch(column, missingLeft, rootSplit, best),
    );
  }
}

function stumpDraft(test: ColumnTest | undefined, rows: Int32Array): Draft {
  return test ? { split: splitOfTest(test, rows), children: [{}, {}] } : {};
}

/** The weight outside the heaviest classes, which a tree with so few leaves must get wrong. */
function unpredictable({ totals, weights }: SideView, leaves: number): number {
  const ascending = Float64Array.from(weights, (weight, label) => weight * totals[label]).sort();
  return ascending.subarray(0, Math.max(totals.length - leaves, 0)).reduce((sum, weight) => sum + weight, 0);
}
