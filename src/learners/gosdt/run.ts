import { Pacer } from "../../core/pacer.ts";
import { allRows, type ClassTarget, type Dataset, isCategory } from "../../table/dataset.ts";
import { countClasses, type Draft } from "../../tree/assemble.ts";
import type { SearchBounds, SearchReport } from "../../tree/tree.ts";
import { growCart } from "../cart/grow.ts";
import type { FitContext } from "../learner.ts";
import { instanceWeights, leafErrors } from "../shared/instance-weights.ts";
import { type BlockedColumn, blockColumn } from "./blocks.ts";
import { RootSplit } from "./root-split.ts";
import { Search } from "./search.ts";
import { MOST_LEVELS_IN_FULL, occupiedBlocks } from "./subset-branch.ts";

export const DEEPEST = 2;

/** The unit of the budget, and the longest that the search goes without reporting or reading the clock. */
const MILLION_STEPS = 1e6;

interface Goal {
  depth: number;
  lambda: number;
  minLeaf: number;
  maxLeaves: number;
  /** In millions of steps. 0 is no limit. */
  budget: number;
}

type Outcome = SearchReport & { root: Draft };

/** Runs the search until it ends, spends its budget or is cancelled, and says what it proved. */
export async function findBestTree(
  data: Dataset<ClassTarget>,
  goal: Goal,
  context: FitContext,
): Promise<Outcome> {
  const { signal, onProgress } = context;
  const { depth, lambda, budget } = goal;
  const pacer = new Pacer(signal);
  const started = await start(data, goal, pacer, signal).catch((error: unknown) => {
    if (!signal?.aborted) throw error;
  });
  if (!started) return unsearchedLeaf(data, lambda);

  const { search, columns } = started;
  const history: SearchBounds[] = [];
  const bounds = (): SearchBounds => ({
    lower: (depth < DEEPEST ? search.upper : search.lower) / data.rows,
    upper: search.upper / data.rows,
    work: search.steps / MILLION_STEPS,
  });
  const lastStep = budget > 0 ? budget * MILLION_STEPS : Infinity;
  let nextCheck = 0;
  for (const _ of depth < DEEPEST ? [] : search.run()) {
    if (search.steps >= lastStep) break;
    if (search.steps < nextCheck) continue;
    nextCheck = search.steps + Math.min(search.steps / 8, MILLION_STEPS);
    const now = bounds();
    const before = history.at(-1);
    if (now.lower !== before?.lower || now.upper !== before.upper) history.push(now);
    onProgress?.({ done: Math.max(search.done, search.steps / lastStep), bounds: now });
    if (pacer.due) await pacer.pause().catch(() => {}); // A cancelled search still has a tree to give.
    if (signal?.aborted) break;
  }
  const last = bounds();
  history.push(last);
  onProgress?.({ done: 1, bounds: last });
  const optimal = last.lower === last.upper;
  return { root: search.finish(), ...last, optimal, searched: describeTests(columns, depth), history };
}

/** What is done whatever the budget: it leaves a tree that is at least as good as CART's. */
async function start(
  data: Dataset<ClassTarget>,
  { depth, lambda, minLeaf, maxLeaves }: Goal,
  pacer: Pacer,
  signal?: AbortSignal,
): Promise<{ search: Search; columns: BlockedColumn[] }> {
  // This size balances the cost of reading a column's blocks against that of reading a few blocks' rows.
  const blockSize = Math.ceil(Math.sqrt(data.rows * data.target.classes.length) / 2);
  const columns: BlockedColumn[] = [];
  for (const feature of depth > 0 ? data.features : []) {
    if (pacer.due) await pacer.pause();
    columns.push(blockColumn(feature, blockSize));
  }
  const rules = { weights: instanceWeights(data.target), leafCost: lambda * data.rows, minLeaf, maxLeaves };
  const rootSplit = new RootSplit(columns, data.target, rules);
  for (const index of columns.keys()) {
    if (pacer.due) await pacer.pause();
    rootSplit.countColumn(index);
  }
  const search = new Search(data, columns, rootSplit);
  if (depth === DEEPEST) {
    const { split } = await growCart(data, { maxDepth: 1, minLeaf }, { signal });
    if (split) search.tryRoot(split);
  }
  return { search, columns };
}

/** The answer when the search was cancelled before it began. Any other tree has two leaves to pay for. */
function unsearchedLeaf({ rows, target }: Dataset<ClassTarget>, lambda: number): Outcome {
  const counts = countClasses(target.labels, allRows(rows), target.classes.length);
  const upper = leafErrors(counts, instanceWeights(target)) / rows + lambda;
  const bounds = { lower: Math.min(upper, 2 * lambda), upper, work: 0 };
  const searched = "Nothing: the search was cancelled before it began.";
  return { root: {}, ...bounds, optimal: bounds.lower === upper, searched, history: [bounds] };
}

function describeTests(columns: BlockedColumn[], depth: number): string {
  const wide = columns
    .filter((column) => isCategory(column.feature) && occupiedBlocks(column).length > MOST_LEVELS_IN_FULL)
    .map((column) => `"${column.feature.schema.name}"`);
  const all =
    "Two-way splits on one column: every threshold and every subset of a category's levels, with missing values on either side or on their own.";
  return depth < DEEPEST || wide.length === 0
    ? all
    : `${all} At the root, categories with over ${MOST_LEVELS_IN_FULL} levels (${wide.join(", ")}) were tried only in some groupings: each level against the rest, levels in order of class share, and small changes to the best of these.`;
}
