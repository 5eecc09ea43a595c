import type { float, int } from "../../../core/wasm/numbers.ts";
import type { Column } from "./column.ts";
import type { Knapsack } from "./knapsack.ts";
import type { Scan } from "./scan.ts";
import type { SideView } from "./side-view.ts";

/**
 * `scanCuts` for a category. Once the two leaves' classes are fixed, each level joins the one that it has more
 * weight of, if `minLeaf` allows.
 */
export function scanLevels(scan: Scan, column: Column, side: SideView, knapsack: Knapsack): void {
  const totals = side.totals;
  const weights = side.rules.weights;
  const classCount = totals.length;
  const blocks = column.missingBlock + 1;
  const end = column.offset + blocks * classCount;
  let commonest = 0;
  let heaviest: float = 0;
  for (let label = 0; label < classCount; label++) {
    if (totals[label] > totals[commonest]) commonest = label;
    heaviest = Math.max(heaviest, side.weightOf(label));
  }
  scan.work += classCount;
  // Starting from the commonest class sets a high bar early, which most other pairs cannot reach.
  for (let step = 0; step < classCount; step++) {
    const first = (commonest + step) % classCount;
    if (totals[first] === 0 || side.weightOf(first) + heaviest <= scan.correct) continue;
    for (let later = step + 1; later < classCount; later++) {
      const second = commonest + later - (commonest + later < classCount ? 0 : classCount);
      if (side.weightOf(first) + side.weightOf(second) <= scan.correct) continue;
      let correct: float = 0;
      for (let at = column.offset; at < end; at += classCount)
        correct += Math.max(
          weights[first] * side.countAt(at + first),
          weights[second] * side.countAt(at + second),
        );
      scan.work += blocks;
      if (correct > scan.correct && scan.minLeaf > 1) {
        scan.work += end - column.offset;
        listLevels(knapsack, column, side, first, second);
        correct = knapsack.pack(scan, scan.correct, false);
      }
      if (correct <= scan.correct) continue;
      scan.correct = correct;
      scan.leftClass = first;
      scan.rightClass = second;
    }
    scan.work += classCount - step - 1;
  }
}

/** The blocks that go left in the stump that `scanLevels` has just found. */
export function leftBlocks(scan: Scan, column: Column, side: SideView, knapsack: Knapsack): int[] {
  listLevels(knapsack, column, side, scan.leftClass, scan.rightClass);
  if (scan.minLeaf === 1) return knapsack.preferringLeft();
  knapsack.pack(scan, scan.correct - 1, true);
  return knapsack.packedLeft;
}

/** Gives the knapsack the levels that occur on this side, as leaves that predict these two classes see them. */
function listLevels(knapsack: Knapsack, column: Column, side: SideView, first: int, second: int): void {
  const weights = side.rules.weights;
  knapsack.clear();
  for (let block = 0, at = column.offset; block <= column.missingBlock; block++, at += weights.length) {
    let rows = 0;
    for (let label = 0; label < weights.length; label++) rows += side.countAt(at + label);
    const onLeft = weights[first] * side.countAt(at + first);
    if (rows > 0) knapsack.add(block, rows, onLeft, weights[second] * side.countAt(at + second));
  }
}
