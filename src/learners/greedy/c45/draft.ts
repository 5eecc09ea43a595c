import { type Feature, levelsOf } from "../../../table/dataset.ts";
import type { Draft } from "../../../tree/assemble.ts";
import { categorySplit } from "../../core/splits.ts";
import { heaviestBranch, type Node } from "./node.ts";

/** J48 gives every level a branch. Past this many empty ones they share a single leaf, which predicts the same. */
const MOST_EMPTY_BRANCHES = 32;

/** Names the tests. A tree sends each row one way, so a missing value follows the heaviest branch. */
export function draftOf(root: Node, features: Feature[]): Draft {
  const top: Draft = {};
  const stack: [Node | undefined, Draft][] = [[root, top]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, draft] = next;
    // Rounding restores the ties between classes that sums of fractions blur.
    draft.tally = node?.tally.map(([label, rows]) => [label, Math.round(rows * 1e9) / 1e9]) ?? [];
    draft.rows = draft.tally.reduce((sum, [, rows]) => sum + rows, 0);
    if (!node?.test) continue;
    const { column, threshold, groups: given } = node.test;
    const feature = features[column];
    const groups = given ?? (threshold === undefined ? groupLevels(node, feature) : [[0], [1]]);
    const branches = groups.map(([code], index) => (given ? index : code));
    const missing = branches.indexOf(heaviestBranch(node));
    draft.split =
      threshold === undefined
        ? categorySplit(feature, groups, missing, missing)
        : { kind: "threshold", column: feature.schema.name, threshold, missing };
    draft.children = branches.map((branch) => {
      const child: Draft = {};
      stack.push([node.children.get(branch), child]);
      return child;
    });
  }
  return top;
}

function groupLevels({ children }: Node, feature: Feature): number[][] {
  const codes = [...levelsOf(feature).keys()];
  const empty = codes.filter((code) => !children.has(code));
  if (empty.length <= MOST_EMPTY_BRANCHES) return codes.map((code) => [code]);
  return [...codes.filter((code) => children.has(code)).map((code) => [code]), empty];
}
