import { isCategory } from "../../table/dataset.ts";
import { type BlockedColumn, blockCount } from "./blocks.ts";
import { bestPair, classCeilings, twoClassCeilings } from "./ceilings.ts";
import { type ColumnTest, subsetTest, thresholdTest } from "./column-test.ts";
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
  ceilings: Int32Array;
  /** Counts by tag, so far, in the block being read. Those of the other side are never looked at. */
  running: Int32Array;
  correct: number;
  /** For a number column, the cut. */
  position: number;
  missingLeft: boolean;
  /** For a category, the classes that the two leaves predict. */
  leftClass: number;
  rightClass: number;
}

export function createScan(classCount: number, columns: BlockedColumn[]): Scan {
  const numeric = columns.filter((column) => !isCategory(column.feature));
  const mostBlocks = numeric.reduce((most, column) => Math.max(most, blockCount(column)), 0);
  return {
    work: 0,
    prefixes: new Int32Array(mostBlocks * classCount),
    ceilings: new Int32Array(mostBlocks),
    running: new Int32Array(2 * classCount),
    correct: 0,
    position: 0,
    missingLeft: false,
    leftClass: 0,
    rightClass: 0,
  };
}

/**
 * Finds, exactly, the most rows that one test on a column gets right while its two leaves predict different
 * classes. Block counts settle most cuts; rows are read only in blocks that could hold a better one.
 * `offset` is where the column's counts start among all the blocks' counts.
 */
export function mostCorrect(scan: Scan, column: BlockedColumn, offset: number, side: SideView): number {
  scan.correct = 0;
  if (isCategory(column.feature)) {
    scanLevels(scan, column, offset, side);
  } else {
    scanCuts(scan, column, offset, side, false);
    if (column.hasMissing) scanCuts(scan, column, offset, side, true);
  }
  return scan.correct;
}

export function bestStump(scan: Scan, column: BlockedColumn, offset: number, side: SideView): ColumnTest {
  mostCorrect(scan, column, offset, side);
  if (!isCategory(column.feature)) return thresholdTest(column, scan.position, scan.missingLeft);
  const countOf = (block: number, label: number): number =>
    countAt(side, offset + block * side.totals.length + label);
  const blocks = Array.from({ length: blockCount(column) }, (_, block) => block);
  return subsetTest(
    column,
    blocks.filter((block) => countOf(block, scan.leftClass) >= countOf(block, scan.rightClass)),
  );
}

/** Once the two leaves' classes are fixed, each level simply joins the one it has more of. */
function scanLevels(scan: Scan, column: BlockedColumn, offset: number, side: SideView): void {
  const { totals } = side;
  const classCount = side.totals.length;
  const end = offset + blockCount(column) * classCount;
  // Starting from the commonest class sets a high bar early, which most other pairs cannot reach.
  const commonest = indexOfLargest(totals);
  for (let step = 0; step < classCount; step++) {
    const first = (commonest + step) % classCount;
    if (totals[first] === 0) continue;
    for (let later = step + 1; later < classCount; later++) {
      const second = (commonest + later) % classCount;
      if (totals[first] + totals[second] <= scan.correct) continue;
      let correct = 0;
      for (let at = offset; at < end; at += classCount) {
        correct += Math.max(countAt(side, at + first), countAt(side, at + second));
      }
      scan.work += blockCount(column);
      if (correct <= scan.correct) continue;
      scan.correct = correct;
      scan.leftClass = first;
      scan.rightClass = second;
    }
    scan.work += classCount - step;
  }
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
  for (let block = 0; block < missingBlock; block++) {
    if (ceilings[block] > scan.correct && block !== highest)
      scanBlock(scan, column, block, side, missingLeft);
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
  const { tags, firstTag, totals } = side;
  const classCount = side.totals.length;
  const prefixes = scan.prefixes;
  const running = scan.running;
  const at = block * classCount;
  const start = starts[block];
  const end = starts[block + 1];
  const atStart = bestPair(prefixes, at, at, totals);
  const atEnd = bestPair(prefixes, at + classCount, at + classCount, totals);
  offer(scan, atStart, start, missingLeft);
  offer(scan, atEnd, end, missingLeft);
  scan.work += 4 * classCount;
  if (!isMixed[block] || scan.ceilings[block] <= scan.correct) return;

  for (let label = 0; label < classCount; label++) {
    running[firstTag + label] = prefixes[at + label];
  }
  // A row changes a cut's score by one at most, so a cut that is k short rules out the next k on either side.
  const last = end - (scan.correct - atEnd);
  for (let position = start, correct = atStart; ; ) {
    let next = position + scan.correct - correct + 1;
    while (next < last && !isCut[next]) next++;
    if (next >= last) break;
    scan.work += next - position + 2 * classCount;
    for (; position < next; position++) running[tags[order[position]]]++;
    correct = bestPair(running, firstTag, firstTag, totals);
    offer(scan, correct, position, missingLeft);
  }
}

function offer(scan: Scan, correct: number, position: number, missingLeft: boolean): void {
  if (correct <= scan.correct) return;
  scan.correct = correct;
  scan.position = position;
  scan.missingLeft = missingLeft;
}

export function indexOfLargest(counts: Int32Array): number {
  let largest = 0;
  for (let index = 1; index < counts.length; index++) if (counts[index] > counts[largest]) largest = index;
  return largest;
}
