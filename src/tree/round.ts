import type { Dataset } from "../table/dataset.ts";
import type { ColumnSchema } from "../table/table.ts";
import { DAY_MS } from "../table/values/date.ts";
import { relativeWeights } from "../table/weights.ts";
import { draftsOf } from "./assemble.ts";
import { withBranch } from "./edit.ts";
import { featureLookup, partitionRows, routerFor, rowsAt, termSum } from "./route.ts";
import type { Tree } from "./tree.ts";

/** How much weight a rounded threshold may move across, as a share of the smaller branch. */
const MOST_MOVED = 0.2;

/**
 * Gives each unlocked split at or below `node` the roundest threshold that moves few rows. It works downwards, so
 * each is judged on the rows that reach it in the end.
 */
export function roundThresholds(tree: Tree, data: Dataset, node: number): Tree {
  const lookup = featureLookup(data.features);
  const top = draftsOf(tree)[node];
  const queue = [{ draft: top, rows: rowsAt(tree, data, node) }];
  for (const { draft, rows } of queue) {
    const { split, children, locked } = draft;
    if (!split || !children) continue;
    if ("threshold" in split && !locked) {
      const feature = split.kind === "threshold" ? lookup(split.column) : undefined;
      const read =
        split.kind === "oblique" ? termSum(split.terms, lookup) : (row: number) => feature?.values[row] ?? 0;
      const [values, weights] = [Float64Array.from(rows, read), relativeWeights(data.target, rows)];
      const atOrBelow = (cut: number): number =>
        values.reduce((total, value, row) => total + (value <= cut ? weights[row] : 0), 0);
      draft.split = { ...split, threshold: roundest(split.threshold, atOrBelow, feature?.schema) };
    }
    const parts = partitionRows(rows, routerFor(draft.split ?? split, lookup), children.length);
    queue.push(...children.map((child, branch) => ({ draft: child, rows: parts[branch] })));
  }
  return withBranch(tree, data, node, () => top);
}

function roundest(threshold: number, atOrBelow: (cut: number) => number, schema?: ColumnSchema): number {
  const first = atOrBelow(threshold);
  const allowed = (MOST_MOVED + 1e-12) * Math.min(first, atOrBelow(Infinity) - first);
  for (const neighbours of roundNeighbours(threshold, schema)) {
    const found = neighbours
      .sort((a, b) => Math.abs(a - threshold) - Math.abs(b - threshold))
      .find((cut) => Number.isFinite(cut) && Math.abs(atOrBelow(cut) - first) <= allowed);
    if (found !== undefined) return found;
  }
  return threshold;
}

const CLOCK_STEPS = [3600, 1800, 900, 300, 60, 30, 5, 1];

/** The round values on either side of `value`, roundest first: years, months and days, or tens, fives and ones. */
function* roundNeighbours(value: number, schema?: ColumnSchema): Generator<number[]> {
  const multiples = (step: number): number[] =>
    [Math.floor, Math.ceil].map((round) => Number((round(value / step) * step).toPrecision(15)) + 0);
  if (schema?.clock) yield* CLOCK_STEPS.map(multiples);
  else if (schema?.type === "date") {
    const [year, month] = [new Date(value).getUTCFullYear(), new Date(value).getUTCMonth()];
    yield [Date.UTC(year, 0), Date.UTC(year + 1, 0)];
    yield [Date.UTC(year, month), Date.UTC(year, month + 1)];
    yield* [DAY_MS, ...CLOCK_STEPS.map((seconds) => 1000 * seconds)].map(multiples);
  } else if (value !== 0) {
    const first = Math.floor(Math.log10(Math.abs(value)));
    for (let power = first; power > first - 15; power--) yield* [10 ** power, 10 ** power / 2].map(multiples);
  }
}
