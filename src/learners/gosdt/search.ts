import { allRows, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { partitionRows, routerFor } from "../../tree/route.ts";
import { splitOfTest } from "../core/column-test.ts";
import type { BlockedColumn } from "./blocks.ts";
import type { Cut } from "./cuts.ts";
import type { Branch, Limits, Root, Steps } from "./root.ts";
import { SubsetBranch } from "./subset-branch.ts";
import { thresholdBranch } from "./threshold-branch.ts";

/** Branch and bound over root tests. */
export class Search {
  /** The share of the branches' surveys and closings that are over. */
  done = 0;

  readonly #root: Root;
  /** The test of the best tree of depth 1, unless that is a lone leaf. */
  readonly #stump: Cut | undefined;
  readonly #branches: Branch[];
  /** No tree of depth 2 costs less. */
  readonly #floor: number;

  /** Settles depth 1. Good columns come first: a strong incumbent prunes the rest, and is what a budget leaves. */
  constructor(root: Root, ranked: BlockedColumn[], counts: number[], { leafCost, maxLeaves }: Limits) {
    const classWeights = counts.map((count, label) => count * root.weights[label]).sort((a, b) => b - a);
    // A tree gets every row wrong outside as many of the heaviest classes as it has leaves.
    const floorOf = (leaves: number): number =>
      classWeights.slice(leaves).reduceRight((sum, weight) => sum + weight, 0) + leaves * leafCost;
    this.#root = root;
    this.#stump = root.settleStump();
    this.#floor = Math.min(...[3, 4].filter((leaves) => leaves <= maxLeaves).map(floorOf));
    this.#branches = ranked.flatMap((column): Branch[] => {
      if (isCategory(column.feature)) return [new SubsetBranch(column, root, counts)];
      const sides = column.known < column.order.length ? [false, true] : [false];
      return sides.map((missingLeft) => thresholdBranch(column, missingLeft, root));
    });
  }

  get lower(): number {
    const open = this.#branches.reduce((least, branch) => Math.min(least, branch.lower), Infinity);
    const lower = Math.max(open, this.#floor);
    return lower < this.#root.limit ? lower : this.#root.cost;
  }

  /** Searches depth 2 until the bounds meet. */
  *run(): Steps {
    const branches = this.#branches;
    for (const phase of ["survey", "close"] as const) {
      // The weakest bound first, so that the overall bound rises as early as it can.
      if (phase === "close") branches.sort((a, b) => Number(a.lower > b.lower) - Number(a.lower < b.lower));
      for (const branch of branches) {
        if (this.#floor >= this.#root.limit) return;
        yield* branch[phase]();
        this.done += 1 / (2 * branches.length);
      }
    }
  }

  /** The best tree so far. This moves the root split, so the search cannot go on afterwards. */
  finish(): Draft {
    const rows = allRows(this.#root.labels.length);
    const { best } = this.#root;
    if (!best) return stumpDraft(this.#stump, rows);
    const cuts = this.#root.childrenOf(best);
    const split = splitOfTest(best, rows);
    const parts = partitionRows(
      rows,
      routerFor(split, () => best.feature),
      2,
    );
    return { split, children: parts.map((part) => stumpDraft(cuts[best.goesLeft(part[0]) ? 0 : 1], part)) };
  }
}

function stumpDraft(cut: Cut | undefined, rows: Int32Array): Draft {
  return cut ? { split: splitOfTest(cut, rows), children: [{}, {}] } : {};
}
