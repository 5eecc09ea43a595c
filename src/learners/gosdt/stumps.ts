import { isCategory } from "../../table/dataset.ts";
import type { ColumnTest } from "../shared/column-test.ts";
import { subsetTest, thresholdTest } from "./block-tests.ts";
import { type BlockedColumn, blockCount } from "./blocks.ts";
import { bestPair, classCeilings, twoClassCeilings } from "./ceilings.ts";
import { type Level, packLevels } from "./knapsack.ts";
import { countAt, type SideView } from "./side-view.ts";

/**
 * Space for finding stumps, and the last one found. It is a plain object because V8 can drop the code that it
 * compiled for a class once no instance is left, and the next fit would pay to compile these loops again.
 */
export interface Scan {
  /** Counts and rows read so far. */
  work: number;
  /** Class counts before each block. */
  prefixes: Int32Array;
  /** The most that any cut in each block could get right. */
  ceilings: Float64Array;
  /** Counts by tag, so far, in the block being read. Those of the other side are never looked at. */
  running: Int32Array;
  /** The fewest rows that a leaf may hold. */
  minLeaf: number;
  /** The weight that a stump must get right to beat the best so far. */
  correct: number;
  /** For a number column, the cut. */
  position: number;
  missingLeft: boolean;
  /** For a category, the classes that the two leaves predict. */
  leftClass: number;
  rightClass: number;
  /** For a category under a `minLeaf`, the blocks that go left. */
  blocks: number[];
}

export function createScan(classCount: number, columns: BlockedColumn[]): Scan {
  const numeric = columns.filter((column) => !isCategory(column.feature));
  const mostBlocks = numeric.reduce((most, column) => Math.max(most, blockCount(column)), 0);
  return {
    work: 0,
    prefixes: new Int32Array(mostBlocks * classCount),
    ceilings: new Float64Array(mostBlocks),
    running: new Int32Array(2 * classCount),
    minLeaf: 1,
    correct: 0,
    position: 0,
    missingLeft: false,
    leftClass: 0,
    rightClass: 0,
    blocks: [],
  };
}

/**
 * Raises `scan.correct` to the most weight that one test on a column gets right while its two leaves predict
 * different classes and hold `scan.minLeaf` rows. Block counts settle most cuts; rows are read only in blocks that
 * could hold a better one. `offset` is where the column's counts start among all the blocks' counts.
 */
export function scanColumn(scan: Scan, column: BlockedColumn, offset: number, side: SideView): void {
  if (isCategory(column.feature)) {
    scanLevels(scan, column, offset, side);
  } else {
    scanCuts(scan, column, offset, side, false);
    if (column.hasMissing) scanCuts(scan, column, offset, side, true);
  }
}

/** The test that `scanColumn` has just found. */
export function lastStump(scan: Scan, column: BlockedColumn, offset: number, side: SideView): ColumnTest {
  if (!isCategory(column.feature)) return thresholdTest(column, scan.position, scan.missingLeft);
  if (scan.minLeaf > 1) return subsetTest(column, scan.blocks);
  const levels = levelsFor(column, offset, side, scan.leftClass, scan.rightClass);
  return subsetTest(
    column,
    levels.filter(({ onLeft, onRight }) => onLeft >= onRight).map(({ block }) => block),
  );
}

/** Once the two leaves' classes are fixed, each level joins the one it has more weight of, if `minLeaf` allows. */
function scanLevels(scan: Scan, column: BlockedColumn, offset: number, side: SideView): void {
  const { totals, weights } = side;
  const classCount = side.totals.length;
  const end = offset + blockCount(column) * classCount;
  // Starting from the commonest class sets a high bar early, which most other pairs cannot reach.
  const commonest = indexOfLargest(totals);
  for (let step = 0; step < classCount; step++) {
    const first = (commonest + step) % classCount;
    if (totals[first] === 0) continue;
    for (let later = step + 1; later < classCount; later++) {
      const second = (commonest + later) % classCount;
      if (totals[first] * weights[first] + totals[second] * weights[second] <= scan.correct) continue;
      let correct = 0;
      for (let at = offset; at < end; at += classCount) {
        const onLeft = countAt(side, at + first) * weights[first];
        const onRight = countAt(side, at + second) * weights[second];
        correct += Math.max(onLeft, onRight);
      }
      scan.work += blockCount(column);
      if (correct <= scan.correct) continue;
      if (scan.minLeaf > 1) {
        scan.work += end - offset;
        const levels = levelsFor(column, offset, side, first, second);
        Object.assign(scan, packLevels(levels, scan.minLeaf, scan.correct, scan));
        continue;
      }
      scan.correct = correct;
      scan.leftClass = first;
      scan.rightClass = second;
    }
    scan.work += classCount - step;
  }
}

/** The levels that occur on this side, as leaves that predict these two classes see them. */
function levelsFor(
  column: BlockedColumn,
  offset: number,
  side: SideView,
  leftClass: number,
  rightClass: number,
): Level[] {
  const { weights } = side;
  const levels: Level[] = [];
  for (let block = 0, at = offset; block < blockCount(column); block++, at += weights.length) {
    let rows = 0;
    for (let label = 0; label < weights.length; label++) rows += countAt(side, at + label);
    const onLeft = countAt(side, at + leftClass) * weights[leftClass];
    const onRight = countAt(side, at + rightClass) * weights[rightClass];
    if (rows > 0) levels.push({ block, rows, onLeft, onRight });
  }
  return levels;
}

function scanCuts(
  scan: Scan,
  column: BlockedColumn,
  offset: number,
  side: SideView,
  missingLeft: boolean,
): void {
  const classCount = side.totals.length;
  const ceilings = scan.ceilings;
  const missingBlock = blockCount(column) - 1;
  const missingAt = offset + missingBlock * classCount;
  for (let label = 0; label < classCount; label++) {
    scan.prefixes[label] = missingLeft ? countAt(side, missingAt + label) : 0;
  }
  const highest = (classCount === 2 ? twoClassCeilings : classCeilings)(
    side,
    offset,
    missingBlock,
    scan.prefixes,
    ceilings,
  );
  scan.work += (classCount === 2 ? 1 : 2 * classCount) * missingBlock;
  // The most promising block goes first, to set a bar that few others reach.
  if (missingBlock > 0 && ceilings[highest] > scan.correct)
    scanBlock(scan, column, highest, side, missingLeft);
  for (let block = 0, bar = scan.correct; block < missingBlock; block++) {
    if (ceilings[block] <= bar || block === highest) continue;
    scanBlock(scan, column, block, side, missingLeft);
    bar = scan.correct;
  }
}

/** Scores the cuts at both ends of a block, and those inside it that could be better. */
function scanBlock(
  scan: Scan,
  column: BlockedColumn,
  block: number,
  side: SideView,
  missingLeft: boolean,
): void {
  const { order, isCut, starts, isMixed } = column;
  const { tags, firstTag, totals, weights, rowsPerWeight } = side;
  const classCount = side.totals.length;
  const prefixes = scan.prefixes;
  const running = scan.running;
  const at = block * classCount;
  const start = starts[block];
  const end = starts[block + 1];
  const atStart = bestPair(prefixes, at, at, totals, weights);
  const atEnd = bestPair(prefixes, at + classCount, at + classCount, totals, weights);
  if (atStart > scan.correct && isAllowed(scan, prefixes, at, side)) adopt(scan, atStart, start, missingLeft);
  if (atEnd > scan.correct && isAllowed(scan, prefixes, at + classCount, side))
    adopt(scan, atEnd, end, missingLeft);
  scan.work += 4 * classCount;
  if (!isMixed[block] || scan.ceilings[block] <= scan.correct) return;

  for (let label = 0; label < classCount; label++) {
    running[firstTag + label] = prefixes[at + label];
  }
  // A row changes a cut's score by its weight at most, so a cut that falls short rules out those near it.
  const last = end - rowsToMakeUp(scan.correct - atEnd, rowsPerWeight);
  for (let position = start, correct = atStart; ; ) {
    let next = position + rowsToMakeUp(scan.correct - correct, rowsPerWeight) + 1;
    while (next < last && !isCut[next]) next++;
    if (next >= last) break;
    scan.work += next - position + 2 * classCount;
    for (; position < next; position++) running[tags[order[position]]]++;
    correct = bestPair(running, firstTag, firstTag, totals, weights);
    if (correct > scan.correct && isAllowed(scan, running, firstTag, side))
      adopt(scan, correct, position, missingLeft);
  }
}

/** So many rows can at best make up a shortfall. A cut that `minLeaf` forbids may have none. */
function rowsToMakeUp(shortfall: number, rowsPerWeight: number): number {
  return shortfall > 0 ? (shortfall * rowsPerWeight) | 0 : 0;
}

/** Whether a cut with the class counts at `at` on its left leaves enough rows on both sides. */
function isAllowed({ minLeaf }: Scan, counts: Int32Array, at: number, { totals }: SideView): boolean {
  if (minLeaf === 1) return true;
  let left = 0;
  let all = 0;
  for (let label = 0; label < totals.length; label++) {
    left += counts[at + label];
    all += totals[label];
  }
  return left >= minLeaf && all - left >= minLeaf;
}

function adopt(scan: Scan, correct: number, position: number, missingLeft: boolean): void {
  scan.correct = correct;
  scan.position = position;
  scan.missingLeft = missingLeft;
}

function indexOfLargest(counts: Int32Array): number {
  let largest = 0;
  for (let index = 1; index < counts.length; index++) if (counts[index] > counts[largest]) largest = index;
  return largest;
}
