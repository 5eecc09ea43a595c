import type { Steps } from "../../core/pacer.ts";
import { allRows, type Dataset, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { partitionRows, routerFor } from "../../tree/route.ts";
import { splitOfTest } from "../core/splitters/column-test.ts";
import { type BlockedColumn, type Cut, testOfCut } from "./blocks.ts";
import { DEEPEST, type GosdtRules, type Root, type RootTests } from "./root.ts";
import { leastErrors, type SearchTarget } from "./rows.ts";
import { SubsetBranch } from "./subset-branch.ts";

/** Branch and bound over root tests. */
export class BranchAndBound {
  /** The share of the branches' two phases, survey and close, that are over. */
  done = 0;

  readonly #root: Root;
  /** The test of the best tree of depth 1, unless that is a lone leaf. */
  readonly #stump: Cut | undefined;
  readonly #branches: RootTests[];
  /** No tree of depth 2 costs less. */
  readonly #floor: number;

  /** Settles depth 1. Good columns come first: a strong incumbent prunes the rest, and is what a budget leaves. */
  constructor(root: Root, ranked: BlockedColumn[], target: SearchTarget, rules: GosdtRules) {
    const floorOf = (leaves: number): number =>
      leastErrors(target, leaves) + leaves * rules.lambda * target.total;
    this.#root = root;
    this.#stump = root.settleStump();
    this.#floor = Math.min(...[3, 4].filter((leaves) => leaves <= rules.maxLeaves).map(floorOf));
    this.#branches = (rules.maxDepth < DEEPEST ? [] : ranked).flatMap((column): RootTests[] => {
      if (isCategory(column.feature)) return [new SubsetBranch(column, root, target)];
      const sides = column.known < column.order.length ? [false, true] : [false];
      return sides.map((missingLeft) => root.thresholdsOf(column, missingLeft));
    });
  }

  get lower(): number {
    const open = this.#branches.reduce((least, branch) => Math.min(least, branch.lower()), Infinity);
    const lower = Math.max(open, this.#floor);
    return lower < this.#root.limit ? lower : this.#root.cost;
  }

  /** Searches depth 2 until the bounds meet. */
  *run(): Steps<void> {
    const branches = this.#branches;
    for (const phase of ["survey", "close"] as const) {
      // The weakest bound first, so that the overall bound rises as early as it can.
      if (phase === "close") branches.sort((a, b) => a.lower() - b.lower() || 0);
      for (const branch of branches) {
        if (this.#floor >= this.#root.limit) return;
        yield* branch[phase]();
        this.done += 1 / (2 * branches.length);
      }
    }
  }

  /** The best tree so far. This moves the root split, so the search cannot go on afterwards. */
  finish({ rows, target: { weights } }: Dataset): Draft {
    const stumpOf = (cut: Cut | undefined, part: Int32Array): Draft =>
      cut ? { split: splitOfTest(testOfCut(cut), part, weights), children: [{}, {}] } : {};
    const [{ best }, all] = [this.#root, allRows(rows)];
    if (!best) return stumpOf(this.#stump, all);
    const cuts = this.#root.childrenOf(best);
    const test = testOfCut(best);
    const split = splitOfTest(test, all, weights);
    const router = routerFor(split, () => test.feature);
    const parts = partitionRows(all, router, 2);
    return { split, children: parts.map((part) => stumpOf(cuts[test.goesLeft(part[0]) ? 0 : 1], part)) };
  }
}
