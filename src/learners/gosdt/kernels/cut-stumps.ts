import { type float, type int, toInt } from "../../../core/wasm/numbers.ts";
import { bestPair, classCeilings, mostPast, twoClassCeilings } from "./ceilings.ts";
import type { Column } from "./column.ts";
import type { Scan } from "./scan.ts";
import type { SideView } from "./side-view.ts";

/** With more classes than this, scoring a cut costs more than watching each row for one that could lead. */
const FEW_CLASSES = 16;

/**
 * Raises `scan.correct` to the most weight that a cut of a number column gets right while its two leaves predict
 * different classes and hold `scan.minLeaf` rows. Block counts settle most cuts; rows are read only in blocks that
 * could hold a better one.
 */
export function scanCuts(scan: Scan, column: Column, side: SideView, missingLeft: boolean): void {
  const classCount = side.totals.length;
  const ceilings = scan.ceilings;
  const blocks = column.missingBlock;
  const missingAt = column.offset + blocks * classCount;
  for (let label = 0; label < classCount; label++)
    scan.prefixes[label] = missingLeft ? side.countAt(missingAt + label) : 0;
  const highest =
    classCount === 2
      ? twoClassCeilings(side, column.offset, blocks, scan.prefixes, ceilings)
      : classCeilings(side, column.offset, blocks, scan.prefixes, ceilings);
  scan.work += (classCount === 2 ? 1 : 2 * classCount) * blocks;
  // The most promising block goes first, to set a bar that few others reach.
  if (blocks > 0 && ceilings[highest] > scan.correct) scanBlock(scan, column, highest, side, missingLeft);
  for (let block = 0, bar = scan.correct; block < blocks; block++) {
    if (ceilings[block] <= bar || block === highest) continue;
    scanBlock(scan, column, block, side, missingLeft);
    bar = scan.correct;
  }
}

/** Scores the cuts at both ends of a block, and those inside it that could be better. */
function scanBlock(scan: Scan, column: Column, block: int, side: SideView, missingLeft: boolean): void {
  const classCount = side.totals.length;
  const at = block * classCount;
  const start = column.starts[block];
  const end = column.starts[block + 1];
  const before = scan.correct;
  const atStart = scoreCut(scan, scan.prefixes, at, start, side);
  const atEnd = scoreCut(scan, scan.prefixes, at + classCount, end, side);
  scan.work += 4 * classCount;
  if (column.isMixed[block] && scan.ceilings[block] > scan.correct) {
    for (let label = 0; label < classCount; label++)
      scan.running[side.firstTag + label] = scan.prefixes[at + label];
    const last = end - rowsToMakeUp(scan.correct - atEnd, side);
    if (classCount > FEW_CLASSES) watchRows(scan, column, start, last, atStart, side);
    else leapOverRows(scan, column, start, last, atStart, side);
  }
  if (scan.correct > before) scan.missingLeft = missingLeft;
}

/** A row changes a cut's score by its weight at most, so a cut that falls short rules out those near it. */
function leapOverRows(
  scan: Scan,
  column: Column,
  start: int,
  last: int,
  atStart: float,
  side: SideView,
): void {
  const order = column.order;
  const isCut = column.isCut;
  const tags = side.counts.tags;
  const running = scan.running;
  for (let position = start, correct = atStart; ; ) {
    let next = position + rowsToMakeUp(scan.correct - correct, side) + 1;
    while (next < last && !isCut[next]) next++;
    if (next >= last) break;
    scan.work += next - position + running.length;
    for (; position < next; position++) running[tags[order[position]]]++;
    correct = scoreCut(scan, running, side.firstTag, position, side);
  }
}

/** A cut can beat the last one scored only with a class on its left that has gained a row since. */
function watchRows(scan: Scan, column: Column, start: int, last: int, atStart: float, side: SideView): void {
  const order = column.order;
  const tags = side.counts.tags;
  const weights = side.rules.weights;
  const firstTag = side.firstTag;
  const running = scan.running;
  const classCount = weights.length;
  let past = mostPast(running, firstTag, side.totals, weights);
  let mayLead = atStart > scan.correct;
  scan.work += Math.max(last - start, 0) + classCount;
  for (let position = start + 1; position < last; position++) {
    const tag = tags[order[position - 1]];
    const count = running[tag] + 1;
    running[tag] = count;
    const label = tag - firstTag;
    if (label >= 0 && label < classCount && weights[label] * count + past > scan.correct) mayLead = true;
    if (!mayLead || !column.isCut[position]) continue;
    // The score stays above the bar only where `minLeaf` forbids the cut.
    const correct = scoreCut(scan, running, firstTag, position, side);
    mayLead = correct > scan.correct;
    past = mostPast(running, firstTag, side.totals, weights);
    scan.work += 3 * classCount;
  }
}

/** The score of the cut with the class counts at `at` on its left. It becomes the best if it may and can. */
function scoreCut(scan: Scan, counts: Int32Array, at: int, position: int, side: SideView): float {
  const correct = bestPair(counts, at, side.totals, side.rules.weights);
  if (correct > scan.correct && (scan.minLeaf === 1 || leavesEnough(counts, at, side.totals, scan.minLeaf))) {
    scan.correct = correct;
    scan.position = position;
  }
  return correct;
}

function leavesEnough(counts: Int32Array, at: int, totals: Int32Array, minLeaf: int): boolean {
  let left = 0;
  let all = 0;
  for (let label = 0; label < totals.length; label++) {
    left += counts[at + label];
    all += totals[label];
  }
  return left >= minLeaf && all - left >= minLeaf;
}

/** So many rows can at best make up a shortfall. A cut that `minLeaf` forbids may have none. */
function rowsToMakeUp(shortfall: float, side: SideView): int {
  return shortfall > 0 ? toInt(shortfall * side.rules.rowsPerWeight) : 0;
}
