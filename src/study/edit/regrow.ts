import { InputError } from "../../core/input-error.ts";
import { Partitioner } from "../../learners/core/growth/partitioner.ts";
import { rowsByNode } from "../../learners/core/monotone/branches.ts";
import { makeLeaf } from "../../learners/core/node.ts";
import { pruneToLeaves } from "../../learners/core/pruning/best-subtree.ts";
import { DEFAULT_FIT_OPTIONS, type FitContext, type MaxDepth } from "../../learners/learner.ts";
import { findLearner, LEARNERS } from "../../learners/registry.ts";
import { allRows } from "../../table/dataset.ts";
import { branchOf, type Draft, draftsOf } from "../../tree/assemble.ts";
import { isSameSubject, leavesIn, lockedIn, setLock, withBranch } from "../../tree/edit.ts";
import { leafCount } from "../../tree/shape.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import { criterionOf } from "../inspect/rivals.ts";
import { whyUnsuited } from "../problem/configuration.ts";
import { configureRequest } from "../problem/request.ts";
import { type EditContext, reached } from "./context.ts";

export interface Regrowth {
  /** A learner's id. */
  learner: string;
  /** Counts from the node. By default 2. */
  maxDepth?: MaxDepth;
  seed?: number;
  minLeaf?: number;
  maxLeaves?: number;
  /** Any option that the learner lists in `LEARNERS`. */
  [option: string]: unknown;
}

/** Locked splits stay, with those above them, and the branches that hang from them share the limit on leaves. */
export async function regrow(
  editing: EditContext,
  node: number,
  regrowth: Regrowth,
  context: FitContext,
): Promise<Tree> {
  const { tree, data, dataAt, grownOn } = editing;
  const { learner: id, maxDepth, maxLeaves, ...rest } = regrowth;
  const {
    seed = Number(tree.options.seed ?? DEFAULT_FIT_OPTIONS.seed),
    minLeaf = editing.minLeaf,
    ...own
  } = rest;
  const request = { learners: [id], maxDepth, maxLeaves, seed, minLeaf, options: own };
  const [{ learner, options }] = configureRequest(request);
  const idle = Object.keys(own).find((name) => own[name] !== undefined && !(name in options));
  if (idle) throw new InputError(`${learner.label} has no option "${idle}".`);
  reached(dataAt(node));

  const drafts = draftsOf(tree);
  const warnings = new Set<string>();
  const queue = [{ node, depth: options.maxDepth }];
  const open: { draft: Draft; depth: MaxDepth }[] = [];
  for (const { node, depth } of queue) {
    if (lockedIn(drafts[node]).length > 0) {
      const below = typeof depth === "number" ? Math.max(0, depth - 1) : depth;
      queue.push(...(tree.nodes[node].children ?? []).map((child) => ({ node: child, depth: below })));
    } else {
      makeLeaf(drafts[node]);
      open.push({ draft: drafts[node], depth });
    }
  }
  const spare = (options.maxLeaves ?? Infinity) - open.length;
  if (spare < 0)
    throw new InputError(
      `The locked splits need ${open.length} leaves, and the limit is ${options.maxLeaves}.`,
    );
  const each = { ...options, maxLeaves: options.maxLeaves && spare + 1 };
  const rowsAt = rowsByNode(drafts[0], grownOn());
  for (const { draft, depth } of open) {
    const rows = rowsAt(draft);
    const grown =
      rows.rows > 1 ? await findLearner(id).fit(rows, { ...each, maxDepth: depth }, context) : undefined;
    context.signal?.throwIfAborted(); // A search that is cut short still gives a tree.
    const { split, children, linear }: Draft = grown ? draftsOf(grown)[0] : {};
    Object.assign(draft, { split, children, linear, label: undefined });
    for (const warning of grown?.report?.warnings ?? []) warnings.add(warning);
  }
  if (leavesIn(drafts[node]) > (options.maxLeaves ?? Infinity)) {
    const rows = dataAt(node);
    const { criterion } = criterionOf(tree, rows.target);
    const visits = new Partitioner(rows).visits(drafts[node], allRows(rows.rows));
    const impurities = new Map(visits.map((visit) => [visit.node, criterion.enter(visit.rows).impurity]));
    const free = new Set(open.flatMap(({ draft }) => branchOf(draft)));
    // To cut a lock away would cost more than the whole branch does.
    const dear = 2 * (impurities.get(drafts[node]) ?? 0) + 1;
    pruneToLeaves(drafts[node], Number(options.maxLeaves), (draft) =>
      free.has(draft) ? (impurities.get(draft) ?? 0) : dear,
    );
  }
  const edited = withBranch(tree, data, node, () => drafts[node]);
  return warnings.size > 0 ? { ...edited, report: { warnings: [...warnings] } } : edited;
}

/** Grows the branches of a split that has taken the place of a deeper one in `before`, as that tree was grown. */
export async function regrowBelow(
  before: Tree,
  editing: EditContext,
  node: number,
  context: FitContext,
): Promise<Tree> {
  const { tree, data } = editing;
  const [was, now] = [before, tree].map((each) => draftsOf(each)[node]);
  const isAdjusted =
    depthOf(now) > 1 ||
    (was.children?.length === now.children?.length && isSameSubject(was.split, now.split as Split));
  if (depthOf(was) < 2 || isAdjusted) return tree;

  const { startedFrom, maxLeaves, ...options } = tree.options;
  const problem = { task: tree.task, problem: { monotone: tree.monotone } };
  const own = LEARNERS.find((learner) => learner.id === startedFrom && !whyUnsuited(learner, problem));
  const { id, label, options: specs } = own ?? findLearner("cart");
  const regrowth = {
    ...Object.fromEntries(
      Object.entries(own ? options : {}).filter(([key]) => specs.some(({ name }) => name === key)),
    ),
    learner: id,
    maxDepth: depthOf(was),
    maxLeaves: maxLeaves ? Math.max(Number(maxLeaves) - leafCount(tree), 0) + leavesIn(now) : undefined,
  };
  const grown = await regrow({ ...editing, tree: setLock(tree, data, node, true) }, node, regrowth, context);
  const standIn = own ? [] : [`${label} grew the new branches, since ${startedFrom} cannot here.`];
  const warnings = [...standIn, ...(grown.report?.warnings ?? [])];
  return { ...setLock(grown, data, node, false), ...(warnings.length > 0 && { report: { warnings } }) };
}

function depthOf({ children = [] }: Draft): number {
  return children.reduce((deepest, child) => Math.max(deepest, 1 + depthOf(child)), 0);
}
