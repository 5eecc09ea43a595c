// WebAssembly exports functions alone, so these stand in for the methods that root.ts calls.
import type { float, int } from "../../../core/wasm/numbers.ts";
import { BlockSums } from "./blocks.ts";
import { RootSplit } from "./root-split.ts";
import { Thresholds } from "./thresholds.ts";

export function createSums(
  labels: Int32Array,
  weights: Float64Array,
  classes: int,
  columns: int,
  blocks: int,
): BlockSums {
  return new BlockSums(labels, weights, classes, columns, blocks);
}

export function createRootSplit(
  sums: BlockSums,
  mostBlocks: int,
  leafCost: float,
  minLeaf: int,
  splitsBoth: boolean,
): RootSplit {
  return new RootSplit(sums, mostBlocks, leafCost, minLeaf, splitsBoth);
}

export function addColumn(
  root: RootSplit,
  order: Int32Array,
  isCut: Uint8Array,
  starts: Int32Array,
  isCategory: boolean,
): float {
  return root.addColumn(order, isCut, starts, isCategory);
}

/** With every row on the right, makes the best tree of depth 1 the incumbent, and describes it. */
export function settleStump(root: RootSplit): Int32Array {
  root.incumbent = root.right.best(Infinity);
  return root.right.describeChoice();
}

export function reset(root: RootSplit): void {
  root.reset();
}

export function move(root: RootSplit, column: int, start: int, end: int): void {
  root.move(root.columns[column].order, start, end);
}

export function consider(root: RootSplit): void {
  root.consider(false);
}

/** Describes one side's subtree in the best tree under the present root test. */
export function describeChild(root: RootSplit, isLeft: boolean): Int32Array {
  root.cost(Infinity);
  return (isLeft ? root.left : root.right).describeChoice();
}

export function incumbent(root: RootSplit): float {
  return root.incumbent;
}

export function steps(root: RootSplit): float {
  return root.steps;
}

export function createThresholds(root: RootSplit, column: int, missingLeft: boolean): Thresholds {
  return new Thresholds(root, root.columns[column], missingLeft);
}

export function runPhase(thresholds: Thresholds, until: float): boolean {
  return thresholds.closed === 0 ? thresholds.survey(until) : thresholds.close(until);
}

export function lower(thresholds: Thresholds): float {
  return thresholds.lower;
}

export function bestPosition(thresholds: Thresholds): int {
  return thresholds.bestPosition;
}
