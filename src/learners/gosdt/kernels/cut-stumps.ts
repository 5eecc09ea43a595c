import type { float, int } from "../../../core/wasm/numbers.ts";
import type { Blocks } from "./blocks.ts";
import type { StumpSearch } from "./stump-search.ts";

/**
 * Raises `search.correct` to the most weight that a cut of a number column gets right while its two leaves predict
 * different classes and hold `search.minLeaf` rows. Block sums settle most cuts; rows are read only in blocks that
 * could hold a better one.
 */
export function scanCuts(search: StumpSearch, column: Blocks, missingLeft: boolean): void {
  const classCount = search.totals.length;
  const ceilings = search.ceilings;
  const blocks = column.missingBlock;
  const offset = column.first * classCount;
  for (let label = 0; label < classCount; label++)
    search.prefixes[label] = missingLeft ? search.weightIn(column.first + blocks, label) : 0;
  const highest =
    classCount === 2 ? twoClassCeilings(search, offset, blocks) : classCeilings(search, offset, blocks);
  search.work += (classCount === 2 ? 1 : 2 * classCount) * blocks;
  search.firstCut = 0;
  search.lastCut = column.known;
  if (search.minLeaf > 1) {
    const missing = missingLeft ? search.rowsIn(column.first + blocks) : 0;
    search.firstCut = positionOfRow(search, column, search.minLeaf - 1 - missing) + 1;
    search.lastCut = positionOfRow(search, column, search.rows - search.minLeaf - missing);
    search.work += 2 * blocks;
  }
  // The most promising block goes first, to set a bar that few others reach.
  if (blocks > 0 && ceilings[highest] > search.correct) scanBlock(search, column, highest, missingLeft);
  for (let block = 0, bar = search.correct; block < blocks; block++) {
    if (ceilings[block] <= bar || block === highest) continue;
    scanBlock(search, column, block, missingLeft);
    bar = search.correct;
  }
}

/**
 * Fills in the search's `ceilings`: for each block, the most weight that a cut in it or at its ends could get right,
 * were its rows in the best order. Also fills in `prefixes`, from the first. Returns the block with the highest ceiling.
 */
function classCeilings(search: StumpSearch, offset: int, blocks: int): int {
  const prefixes = search.prefixes;
  const totals = search.totals;
  const whole = search.sums.whole;
  const left = search.sums.left;
  const isLeft = search.isLeft;
  const classCount = totals.length;
  let highest = 0;
  let most: float = -1;
  for (let block = 0, at = 0; block < blocks; block++) {
    let mostLow = -Infinity;
    let mostHigh = -Infinity;
    let ceiling: float = 0;
    for (let label = 0; label < classCount; label++, at++) {
      const high = totals[label] - prefixes[at];
      const low = prefixes[at] + (isLeft ? left[offset + at] : whole[offset + at] - left[offset + at]);
      prefixes[at + classCount] = low;
      ceiling = Math.max(ceiling, Math.max(low + mostHigh, mostLow + high));
      mostLow = Math.max(mostLow, low);
      mostHigh = Math.max(mostHigh, high);
    }
    search.ceilings[block] = ceiling;
    if (ceiling <= most) continue;
    most = ceiling;
    highest = block;
  }
  return highest;
}

/** `classCeilings` for two classes, with the sums in registers. */
function twoClassCeilings(search: StumpSearch, offset: int, blocks: int): int {
  const prefixes = search.prefixes;
  const ceilings = search.ceilings;
  const whole = search.sums.whole;
  const left = search.sums.left;
  const isLeft = search.isLeft;
  const allFirst = search.totals[0];
  const allSecond = search.totals[1];
  let first = prefixes[0];
  let second = prefixes[1];
  let highest = 0;
  let most: float = -1;
  for (let block = 0, at = offset; block < blocks; block++, at += 2) {
    const nextFirst = first + (isLeft ? left[at] : whole[at] - left[at]);
    const nextSecond = second + (isLeft ? left[at + 1] : whole[at + 1] - left[at + 1]);
    const ceiling = Math.max(nextFirst + allSecond - second, nextSecond + allFirst - first);
    ceilings[block] = ceiling;
    first = nextFirst;
    second = nextSecond;
    prefixes[2 * block + 2] = first;
    prefixes[2 * block + 3] = second;
    if (ceiling <= most) continue;
    most = ceiling;
    highest = block;
  }
  return highest;
}

/** Where in the column's order the side's known value of this rank lies, counting from 0. */
function positionOfRow(search: StumpSearch, column: Blocks, rank: int): int {
  if (rank < 0) return -1;
  let block = 0;
  let toPass = rank;
  for (; block < column.missingBlock && search.rowsIn(column.first + block) <= toPass; block++)
    toPass -= search.rowsIn(column.first + block);
  let position = column.starts[block];
  for (; position < column.known; position++) {
    toPass -= Number(search.sums.signed[column.order[position]] > 0 === search.isLeft);
    if (toPass < 0) break;
  }
  return position;
}

/** Scores the cuts at both ends of a block, and those inside it that could be better. */
function scanBlock(search: StumpSearch, column: Blocks, block: int, missingLeft: boolean): void {
  const classCount = search.totals.length;
  const at = block * classCount;
  const start = column.starts[block];
  const end = column.starts[block + 1];
  if (end < search.firstCut || start > search.lastCut) return;
  const before = search.correct;
  scoreCut(search, search.prefixes, at + classCount, end);
  const atStart = scoreCut(search, search.prefixes, at, start);
  if (column.isMixed[block] && search.ceilings[block] > search.correct)
    scanRows(search, column, block, atStart > search.correct);
  if (search.correct > before) search.missingLeft = missingLeft;
}

/**
 * Goes on from the cut at a block's start, which was the last one scored. No class gains weight past a cut as it
 * moves on, so a cut is scored only once some class has gained enough before it.
 */
function scanRows(search: StumpSearch, column: Blocks, block: int, leads: boolean): void {
  const order = column.order;
  const labels = search.sums.labels;
  const signed = search.sums.signed;
  const sign: float = search.isLeft ? 1 : -1;
  const running = search.running;
  const othersPast = search.othersPast;
  const classCount = running.length;
  const last = Math.min(column.starts[block + 1] - 1, search.lastCut);
  for (let label = 0; label < classCount; label++)
    running[label] = search.prefixes[block * classCount + label];
  let position = column.starts[block];
  for (let mayLead = leads, bar = search.correct; position < last; ) {
    const row = order[position++];
    const label = labels[row];
    const weight = running[label] + Math.max(sign * signed[row], 0); // Nothing, from the other side.
    running[label] = weight;
    if (weight + othersPast[label] > bar) mayLead = true;
    if (!mayLead || !column.isCut[position] || position < search.firstCut) continue;
    scoreCut(search, running, 0, position);
    mayLead = false;
    bar = search.correct;
    if (mostWith(search.prefixes, (block + 1) * classCount, othersPast) <= bar) break;
  }
  search.work += position - column.starts[block];
}

/** The score of the cut with the class weights at `at` before it. It becomes the best if it may and can. */
function scoreCut(search: StumpSearch, sums: Float64Array, at: int, position: int): float {
  const totals = search.totals;
  const othersPast = search.othersPast;
  const last = totals.length - 1;
  // Each class gets the most among the classes before it, and then among those after it.
  let most = -Infinity;
  for (let label = 0; label <= last; label++) {
    othersPast[label] = most;
    most = Math.max(most, totals[label] - sums[at + label]);
  }
  let correct: float = 0;
  most = -Infinity;
  for (let label = last; label >= 0; label--) {
    othersPast[label] = Math.max(othersPast[label], most);
    correct = Math.max(correct, sums[at + label] + othersPast[label]);
    most = Math.max(most, totals[label] - sums[at + label]);
  }
  search.work += 2 * totals.length;
  if (correct > search.correct && position >= search.firstCut && position <= search.lastCut) {
    search.correct = correct;
    search.position = position;
  }
  return correct;
}

/** The most that a class's weight at `at` and another's past the last cut add up to. */
function mostWith(sums: Float64Array, at: int, othersPast: Float64Array): float {
  let most: float = 0;
  for (let label = 0; label < othersPast.length; label++)
    most = Math.max(most, sums[at + label] + othersPast[label]);
  return most;
}
