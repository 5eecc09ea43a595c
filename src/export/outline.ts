import { listed } from "../table/wording.ts";
import { describeCosts, describeWeighting } from "../tree/describe.ts";
import { describeFraming } from "../tree/describe-framing.ts";
import { neededFileColumns } from "../tree/ensemble.ts";
import { countOf } from "../tree/format.ts";
import { sharesOfNodes } from "../tree/outputs.ts";
import { leafCount } from "../tree/shape.ts";
import { EDITED, type Split, type Tree, type TreeNode } from "../tree/tree.ts";
import { stringLiteral } from "./quote.ts";

/** The test for one child of a split. */
export interface BranchTest {
  split: Split;
  branch: number;
}

/** A tree as a decision list: the first guard that holds decides, and `otherwise` if none does. */
export interface DecisionList {
  cases: { guard: BranchTest; outcome: DecisionList }[];
  otherwise: TreeNode;
}

/**
 * Parsers give up on deep nesting (Python at 100 levels, older SQLite at about 16), so at each split the child
 * that needs the most nesting goes last and needs none. What is left is at most log2 of the number of leaves.
 */
export function decisionListOf({ nodes }: Tree): DecisionList {
  const nesting = new Int32Array(nodes.length);
  const lastBranch = new Int32Array(nodes.length);
  for (let node = nodes.length - 1; node >= 0; node--) {
    const below = nodes[node].children?.map((child) => nesting[child]);
    if (!below) continue;
    const last = below.reduce((deepest, depth, branch) => (depth >= below[deepest] ? branch : deepest), 0);
    lastBranch[node] = last;
    nesting[node] = below.reduce((most, depth, branch) => Math.max(most, depth + Number(branch !== last)), 0);
  }

  const outlineFrom = (start: number): DecisionList => {
    const cases: DecisionList["cases"] = [];
    for (let node = start; ; ) {
      const { split, children } = nodes[node];
      if (!split || !children) return { cases, otherwise: nodes[node] };
      for (const [branch, child] of children.entries()) {
        if (branch === lastBranch[node]) continue;
        cases.push({ guard: { split, branch }, outcome: outlineFrom(child) });
      }
      node = children[lastBranch[node]];
    }
  };
  return outlineFrom(0);
}

export interface LeafDetails {
  /** From 1, left to right, as in the rules. */
  number: number;
  /** The probability of each class that has one. */
  shares: Map<number, number>;
}

export function detailsOfLeaves(tree: Tree): Map<TreeNode, LeafDetails> {
  const sharesOf = sharesOfNodes(tree);
  const leaves = [...tree.nodes.keys()].filter((node) => !tree.nodes[node].split);
  return new Map(
    leaves.map((leaf, place) => [tree.nodes[leaf], { number: place + 1, shares: sharesOf(leaf) }]),
  );
}

export function describeOrigin({ learner }: Tree): string {
  return learner === EDITED ? "edited by hand in Copse" : `fitted by Copse (${learner})`;
}

/** The first lines of every code export, to be marked as a comment. */
export function preamble(tree: Tree, missing: string): string[] {
  const columns = neededFileColumns(tree);
  const lenient = columns.filter(({ unreadable }) => unreadable).map(({ name }) => stringLiteral(name));
  const exception = lenient.length > 0 ? `, but missing in ${listed(lenient)}` : "";
  return [
    `A decision tree with ${countOf(leafCount(tree), "leaf", "leaves")}, ${describeOrigin(tree)}.`,
    "It takes cells as the training file wrote them, or plain numbers and ISO dates. Labels may be in any case.",
    `A missing value is ${missing}, empty, NA, or spelled as in training. Other text among numbers or dates is an error${exception}.`,
    ...[describeWeighting, describeCosts].flatMap((describe) => describe(tree, stringLiteral) ?? []),
    ...describeFraming(tree, stringLiteral),
    ...columns.flatMap(({ name, fractions }) =>
      fractions ? `${stringLiteral(name)} takes 12.5% as that text, or as a workbook's number, 0.125.` : [],
    ),
    // A loader that guesses a date's order leaves no trace for the export to find.
    ...columns.flatMap(({ name, dateOrder }) =>
      dateOrder
        ? `${stringLiteral(name)} has dates in the order ${dateOrder}. Load it as text, or tell your loader so.`
        : [],
    ),
  ];
}

const FIRST_INSTANT = Date.parse("0001-01-01T00:00:00.000Z");
const LAST_INSTANT = Date.parse("9999-12-31T23:59:59.999Z");

/** A date threshold as `YYYY-MM-DDThh:mm:ss.sss`. Dates are whole milliseconds, so rounding down moves no row. */
export function isoThreshold(threshold: number): string {
  const instant = Math.min(Math.max(Math.floor(threshold), FIRST_INSTANT), LAST_INSTANT);
  return new Date(instant).toISOString().slice(0, -1);
}
