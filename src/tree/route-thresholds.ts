import type { Feature } from "../table/dataset.ts";
import { featureLookup } from "./route.ts";
import type { Tree } from "./tree.ts";

/** Few enough that their values stay in the processor's cache from one level to the next. */
const BLOCK_ROWS = 2048;

/** A tree as arrays, by node. */
interface FlatTree {
  columns: Float64Array[];
  thresholds: Float64Array;
  isSplit: Uint8Array;
  /** Three for each node: where a low value goes, a high one, and a missing one. */
  ways: Int32Array;
}

/**
 * What `leavesOfRows` gives, in about half the time on a large table. Undefined unless every split is a
 * threshold. A block of rows goes down a level at a time, so no row has to wait for its own last step.
 */
export function leavesByThresholds(
  { nodes }: Tree,
  features: Feature[],
  rowCount: number,
): Int32Array | undefined {
  const lookup = featureLookup(features);
  const flat: FlatTree = {
    columns: [],
    thresholds: new Float64Array(nodes.length),
    isSplit: new Uint8Array(nodes.length),
    ways: new Int32Array(3 * nodes.length),
  };
  const { columns, thresholds, isSplit, ways } = flat;
  for (const [node, { split, children = [] }] of nodes.entries()) {
    if (split && split.kind !== "threshold") return undefined;
    columns.push(split ? lookup(split.column).values : thresholds);
    if (!split) continue;
    thresholds[node] = split.threshold;
    isSplit[node] = 1;
    ways.set([...children, children[split.missing]], 3 * node);
  }

  const reached = new Int32Array(rowCount);
  const moving = new Int32Array(BLOCK_ROWS);
  for (let start = 0; isSplit[0] && start < rowCount; start += BLOCK_ROWS) {
    let count = Math.min(BLOCK_ROWS, rowCount - start);
    for (let i = 0; i < count; i++) moving[i] = start + i;
    while (count > 0) count = descend(flat, reached, moving, count);
  }
  return reached;
}

/** Takes the first `count` of the moving rows one level down. Gives how many are not yet at a leaf, and keeps those. */
function descend(flat: FlatTree, reached: Int32Array, moving: Int32Array, count: number): number {
  const { columns, thresholds, isSplit, ways } = flat;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const row = moving[i];
    const node = reached[row];
    const value = columns[node][row];
    const child = ways[3 * node + +(value > thresholds[node]) + 2 * +Number.isNaN(value)];
    reached[row] = child;
    moving[kept] = row;
    kept += isSplit[child];
  }
  return kept;
}
