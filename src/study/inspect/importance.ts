import { Pacer } from "../../core/pacer.ts";
import { permutationImportance } from "../../evaluate/importance.ts";
import type { FitContext } from "../../learners/learner.ts";
import { stratifiedSample } from "../../table/sample.ts";
import { usedColumns } from "../../tree/shape.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Prepared, Side } from "../problem/problem.ts";
import { rowsFor } from "./saved-tree.ts";

export interface Importance {
  /** The rows that were shuffled: all of the side's, or a sample. */
  rows: number;
  /** For each column that the tree uses, the score that was lost on each shuffle. */
  losses: Map<string, number[]>;
}

const MOST_ROWS = 20_000;
/** Few rows need many shuffles to give a steady mean, and can afford them. */
const REPEATS = { fewest: 5, most: 100, rowsInAll: 50_000 };

export async function findImportance(
  prepared: Prepared,
  { tree, side }: { tree: Tree; side: Side },
  { signal }: FitContext,
): Promise<Importance> {
  const { seed } = prepared.problem;
  const whole = rowsFor(prepared, tree, side);
  const used = usedColumns(tree);
  const narrow = { ...whole, features: whole.features.filter(({ schema }) => used.has(schema.name)) };
  const data = stratifiedSample(narrow, MOST_ROWS, seed);
  const repeats = Math.min(REPEATS.most, Math.max(REPEATS.fewest, Math.round(REPEATS.rowsInAll / data.rows)));
  const losses = await new Pacer(signal).finish(permutationImportance(tree, data, { repeats, seed }));
  return { rows: data.rows, losses };
}
