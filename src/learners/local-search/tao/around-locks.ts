import type { Dataset } from "../../../table/dataset.ts";
import { branchOf, type Draft } from "../../../tree/assemble.ts";
import { type FeatureLookup, featureLookup, routerFor } from "../../../tree/route.ts";
import type { Split } from "../../../tree/tree.ts";
import { asRanks, inLevels } from "../../core/ordered.ts";
import type { FitContext } from "../../learner.ts";
import { axisStep } from "../axis/axis-step.ts";
import { fixedLeaf } from "../leaves.ts";
import { type SearchNode, splitTest, type Test } from "../node.ts";
import { chooseLeaves } from "./choose-leaves.ts";
import { Optimiser } from "./optimiser.ts";
import { PASSES } from "./options.ts";

/**
 * TAO on a branch that a person has shaped. It keeps the locked splits and the labels set by hand, and splits of
 * more than two ways, which it has no step for. `data` holds the rows that reach the branch.
 */
export async function optimiseAroundLocks(
  top: Draft,
  data: Dataset,
  minLeaf: number,
  context: FitContext,
): Promise<Draft> {
  const lookup = featureLookup(data.features);
  const drafts = branchOf(top);
  const nodes = new Map<Draft, SearchNode>();
  for (const draft of drafts.toReversed()) {
    const { split, children = [], label, locked } = draft;
    const below = children.map((child) => nodes.get(child) as SearchNode);
    const isFixed = locked || label !== undefined || children.length > 2;
    const node: SearchNode = {
      terms: 0,
      isFixed,
      holdsFixed: isFixed || below.some((child) => child.holdsFixed),
    };
    if (split) node.fork = forkOf(split, below, lookup);
    else if (label !== undefined) node.leaf = fixedLeaf(data.target, label);
    nodes.set(draft, node);
  }

  const leaves = chooseLeaves(data, drafts.some(({ linear }) => linear) ? "linear" : "constant");
  const optimiser = new Optimiser(data.rows, leaves, [axisStep(asRanks(data))], {
    maxLeaves: Infinity,
    minLeaf,
  });
  await optimiser.optimise(nodes.get(top) as SearchNode, 0, PASSES.default, context);

  const fixed = new Map([...nodes].flatMap(([draft, node]) => (node.isFixed ? [[node, draft]] : [])));
  const optimised: Draft = {};
  const queue = [{ node: nodes.get(top) as SearchNode, draft: optimised }];
  for (const { node, draft } of queue) {
    const { fork, leaf } = node;
    const source = fixed.get(node);
    let below = source?.children?.map((child) => nodes.get(child) as SearchNode);
    if (source) Object.assign(draft, source);
    else if (fork) {
      const { split, isFlipped } = fork.test;
      draft.split = "column" in split ? inLevels(split, lookup(split.column).schema) : split;
      below = isFlipped ? [fork.right, fork.left] : [fork.left, fork.right];
    } else draft.linear = leaf?.linear;
    const children = below?.map((node) => ({ node, draft: {} }));
    draft.children = children?.map((child) => child.draft);
    queue.push(...(children ?? []));
  }
  return optimised;
}

/** A split of many ways becomes a chain of fixed forks, each of which takes one branch off. */
function forkOf(split: Split, below: SearchNode[], lookup: FeatureLookup, branch = 0): SearchNode["fork"] {
  const [left, right] = below.slice(branch);
  if (below.length === 2) return { test: splitTest(split, lookup), left, right };
  const router = routerFor(split, lookup);
  const test: Test = {
    ...splitTest(split, lookup),
    route(rows, sides) {
      for (let i = 0; i < rows.length; i++) sides[i] = Number(router(rows[i]) !== branch);
    },
  };
  if (branch === below.length - 2) return { test, left, right };
  const rest = { terms: 0, isFixed: true, holdsFixed: true, fork: forkOf(split, below, lookup, branch + 1) };
  return { test, left, right: rest };
}
