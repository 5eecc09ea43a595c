import { Pacer } from "../../core/pacer.ts";
import { type ClassTarget, type Dataset, isCategory } from "../../table/dataset.ts";
import type { Draft } from "../../tree/assemble.ts";
import { formatCount, formatNumber } from "../../tree/format.ts";
import { columnsOfSplit } from "../../tree/shape.ts";
import type { SearchBounds, SearchReport } from "../../tree/tree.ts";
import { errorUnit } from "../core/error-unit.ts";
import { growGreedily } from "../core/growth/builders.ts";
import { depthLimit } from "../core/options.ts";
import type { CommonOptions, Grown } from "../define.ts";
import type { FitContext } from "../learner.ts";
import { type BlockedColumn, blockColumn, cutOfSplit, occupiedBlocks } from "./blocks.ts";
import { DEEPEST, type GosdtRules, loadKernels, Root } from "./root.ts";
import { leastErrors, mergeDuplicates, type SearchTarget, searchTarget } from "./rows.ts";
import { BranchAndBound } from "./search.ts";
import { MOST_LEVELS_IN_FULL } from "./subset-branch.ts";

/** The unit of the budget, and the longest that the search goes without reporting or reading the clock. */
const MILLION_STEPS = 1e6;

type Outcome = SearchReport & { root: Draft };

export async function grow(
  data: Dataset<ClassTarget>,
  { maxDepth, lambda, budget, minLeaf, ...limits }: CommonOptions & Pick<GosdtRules, "lambda" | "budget">,
  context: FitContext,
): Promise<Grown> {
  const roomFor = minLeaf > 1 ? Math.max(Math.floor(data.rows / minLeaf), 1) : Infinity;
  const maxLeaves = Math.min(limits.maxLeaves, roomFor);
  const wanted = Math.min(depthLimit(maxDepth), maxLeaves - 1);
  const rules = {
    maxDepth: Math.min(wanted, DEEPEST),
    lambda: lambda * errorUnit(data.target),
    budget,
    minLeaf,
    maxLeaves,
  };
  // `minLeaf` counts rows, so under it each must stay a row of its own.
  const { root, ...found } = await findBestTree(minLeaf > 1 ? data : mergeDuplicates(data), rules, context);
  const search = { ...found, searched: `${describeTrees(rules, data.target)} ${found.searched}` };
  if (wanted <= DEEPEST) return { root, report: { search } };
  const warning = `GOSDT searches to depth ${DEEPEST} at most, so it took depth ${maxDepth} as ${DEEPEST}.`;
  return { root, report: { search, warnings: [warning] } };
}

/** Runs the search until it ends, spends its budget or is cancelled, and says what it proved. */
async function findBestTree(
  data: Dataset<ClassTarget>,
  rules: GosdtRules,
  { signal, onProgress }: FitContext,
): Promise<Outcome> {
  const { maxDepth, lambda, budget } = rules;
  const pacer = new Pacer(signal);
  const target = searchTarget(data.target);
  const started = await start(data, target, rules, pacer).catch((error: unknown) => {
    if (!signal?.aborted) throw error;
  });
  if (!started) return unsearchedLeaf(target, lambda);

  const { root, search, columns } = started;
  const history: SearchBounds[] = [];
  const bounds = (): SearchBounds => ({
    lower: search.lower / target.total,
    upper: root.cost / target.total,
    work: root.steps / MILLION_STEPS,
  });
  const lastStep = budget > 0 ? budget * MILLION_STEPS : Infinity;
  for (const _ of search.run()) {
    if (root.steps >= lastStep) break;
    if (root.steps < root.pauseAt) continue;
    root.pauseAt = Math.min(root.steps + Math.min(root.steps / 8, MILLION_STEPS), lastStep);
    const now = bounds();
    const before = history.at(-1);
    if (now.lower !== before?.lower || now.upper !== before.upper) history.push(now);
    onProgress?.({ done: Math.max(search.done, root.steps / lastStep), bounds: now });
    if (pacer.due) await pacer.pause().catch(() => {}); // A cancelled search still has a tree to give.
    if (signal?.aborted) break;
  }
  const last = bounds();
  history.push(last);
  onProgress?.({ done: 1, bounds: last });
  const proof = { optimal: last.lower === last.upper, searched: describeTests(columns, maxDepth) };
  return { root: search.finish(data), ...last, ...proof, history };
}

/** What is done whatever the budget: it leaves a tree that is at least as good as CART's. */
async function start(
  data: Dataset<ClassTarget>,
  target: SearchTarget,
  rules: GosdtRules,
  pacer: Pacer,
): Promise<{ root: Root; search: BranchAndBound; columns: BlockedColumn[] }> {
  const { maxDepth, minLeaf } = rules;
  // Measured to balance the cost of reading a column's blocks against that of reading a few blocks' rows.
  const blockSize = Math.ceil(Math.sqrt(data.rows * (target.classes.length - 0.75)) / 2);
  const columns: BlockedColumn[] = [];
  for (const feature of maxDepth > 0 ? data.features : []) {
    if (pacer.due) await pacer.pause();
    columns.push(blockColumn(feature, columns.length, blockSize));
  }
  const root = new Root(columns, target, rules, await loadKernels(data.rows * columns.length));
  const errors: number[] = [];
  for (const column of columns) {
    if (pacer.due) await pacer.pause();
    errors.push(root.add(column));
  }
  const ranked = columns.toSorted((a, b) => errors[a.index] - errors[b.index]);
  const search = new BranchAndBound(root, ranked, target, rules);
  const stump = { maxDepth: 1, maxLeaves: Infinity, minLeaf };
  const { split } = maxDepth < DEEPEST ? {} : await growGreedily(data, stump, {}, { signal: pacer.signal });
  const column = split && columns.find(({ feature }) => feature.schema.name === columnsOfSplit(split)[0]);
  if (split && column) {
    const cut = cutOfSplit(column, split);
    root.place(cut);
    root.consider(() => cut);
  }
  return { root, search, columns };
}

/** The answer when the search was cancelled before it began. Any other tree has two leaves to pay for. */
function unsearchedLeaf(target: SearchTarget, lambda: number): Outcome {
  const upper = leastErrors(target, 1) / target.total + lambda;
  const bounds = { lower: Math.min(upper, 2 * lambda), upper, work: 0 };
  const searched = "The search was cancelled before it began.";
  return { root: {}, ...bounds, optimal: bounds.lower === upper, searched, history: [bounds] };
}

/** Which trees the proof covers, and by what it ranks them. */
function describeTrees(
  { maxDepth, maxLeaves, minLeaf, lambda }: GosdtRules,
  { costs, weights }: ClassTarget,
): string {
  const limits = [
    maxLeaves < 2 ** maxDepth && `, with ${maxLeaves} leaves at most`,
    minLeaf > 1 && `, with ${formatCount(minLeaf)} rows or more in each leaf`,
  ];
  const loss = costs
    ? "training error rate, weighted by cost"
    : weights
      ? "weighted training error rate"
      : "training error rate";
  const penalty = lambda > 0 ? `, plus ${formatNumber(lambda, 2)} for each leaf` : "";
  return `Trees of depth ${maxDepth} at most${limits.filter(Boolean).join("")}. The objective is the ${loss}${penalty}.`;
}

function describeTests(columns: BlockedColumn[], depth: number): string {
  const wide = columns
    .filter((column) => isCategory(column.feature) && occupiedBlocks(column).length > MOST_LEVELS_IN_FULL)
    .map((column) => `"${column.feature.schema.name}"`);
  const all =
    "Splits are two-way, on one column: every threshold and every subset of a category's levels, with missing values on either side or on their own.";
  return depth < DEEPEST || wide.length === 0
    ? all
    : `${all} At the root, categories with over ${MOST_LEVELS_IN_FULL} levels (${wide.join(", ")}) were tried only in some groupings: each level against the rest, levels in order of class share, and small changes to the best of these.`;
}
