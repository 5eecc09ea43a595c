// WebAssembly exports functions alone, so these stand in for the methods that root.ts and threshold-branch.ts call.
import type { float, int } from "../../../core/wasm/numbers.ts";
import { RootSplit } from "./root-split.ts";
import { Rules } from "./rules.ts";
import { Thresholds } from "./thresholds.ts";

export function createRootSplit(
  labels: Int32Array,
  blocks: Int32Array,
  weights: Float64Array,
  leafCost: float,
  minLeaf: int,
  splitsBoth: boolean,
): RootSplit {
  return new RootSplit(labels, new Rules(weights, leafCost, minLeaf, splitsBoth), blocks);
}

/** Returns the errors of the column's best stump on all the rows. */
export function addColumn(
  root: RootSplit,
  order: Int32Array,
  isCut: Uint8Array,
  starts: Int32Array,
  isCategory: boolean,
): float {
  root.addColumn(order, isCut, starts, isCategory);
  return root.right.rescan(root.columns.length - 1);
}

/** With every row on the right, makes the best tree of depth 1 the incumbent, and describes it. */
export function settleStump(root: RootSplit): Int32Array {
  root.incumbent = root.right.best(Infinity);
  return root.right.describeChoice();
}

export function reset(root: RootSplit): void {
  root.reset();
}

export function move(root: RootSplit, column: int, start: int, end: int, toLeft: boolean): void {
  root.move(root.columns[column].order, start, end, toLeft);
}

export function consider(root: RootSplit): void {
  root.consider(false);
}

export function chooseChildren(root: RootSplit): void {
  root.cost(Infinity);
}

export function describeChild(root: RootSplit, isLeft: boolean): Int32Array {
  return (isLeft ? root.left : root.right).describeChoice();
}

export function incumbent(root: RootSplit): float {
  return root.incumbent;
}

export function steps(root: RootSplit): float {
  return root.scan.work;
}

export function createThresholds(root: RootSplit, column: int, missingLeft: boolean): Thresholds {
  return new Thresholds(root, root.columns[column], missingLeft);
}

export function survey(thresholds: Thresholds, until: float): boolean {
  return thresholds.survey(until);
}

export function close(thresholds: Thresholds, until: float): boolean {
  return thresholds.close(until);
}

export function lower(thresholds: Thresholds): float {
  return thresholds.lower;
}

export function bestPosition(thresholds: Thresholds): int {
  return thresholds.bestPosition;
}
