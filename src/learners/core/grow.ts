import { allRows, type Dataset } from "../../table/dataset.ts";
import type { FitContext } from "../learner.ts";
import { growBestFirst } from "./best-first.ts";
import { type Bud, type GreedyNode, type GrowthRules, NodeSplitter } from "./node-splitter.ts";

export type { GreedyNode };

/**
 * Top-down induction: unless the rules choose otherwise, each node takes the split that its criterion scores highest.
 * As in scikit-learn, a split that gains nothing is still taken, since it may open the way to ones that do.
 */
export async function growGreedily(
  data: Dataset,
  rules: GrowthRules,
  context: FitContext,
): Promise<GreedyNode> {
  const { criterion, maxLeaves = Infinity } = rules;
  const splitter = new NodeSplitter(data, rules, context);
  const root: Bud = { node: { cost: 0, risk: 0 }, depth: 0, start: 0, rows: allRows(data.rows) };
  if (maxLeaves === Infinity) await growDepthFirst(root, splitter);
  else await growBestFirst(root, splitter, criterion, maxLeaves);
  return root.node;
}

async function growDepthFirst(root: Bud, splitter: NodeSplitter): Promise<void> {
  const stack = [root];
  for (let bud = stack.pop(); bud; bud = stack.pop()) {
    const branching = splitter.enter(bud) && (await splitter.search(bud));
    if (!branching) continue;
    splitter.branch(branching);
    for (const child of branching.children) stack.push(child);
  }
}
