/** A category's level among some rows, and the weight of them that each of a stump's leaves would get right. */
export interface Level {
  block: number;
  rows: number;
  onLeft: number;
  onRight: number;
}

/** A choice of side for each level so far. */
interface Packing {
  correct: number;
  leftRows: number;
  /** The last level sent left, and the packing that it joined. */
  last?: { block: number; before: Packing };
}

/**
 * The blocks to send left so that the most weight is right and both leaves have `minLeaf` rows, if that weight is
 * above `bar`. Where the levels' own preferences leave a leaf short this is a knapsack problem, solved exactly:
 * packings differ only in how short each leaf still is.
 */
export function packLevels(
  levels: Level[],
  minLeaf: number,
  bar: number,
  meter: { work: number },
): { correct: number; blocks: number[] } | undefined {
  const bestOf = ({ onLeft, onRight }: Level): number => Math.max(onLeft, onRight);
  const rowsOf = (some: Level[]): number => some.reduce((sum, { rows }) => sum + rows, 0);
  let toCome = levels.reduce((sum, level) => sum + bestOf(level), 0);
  if (toCome <= bar) return undefined;
  const preferLeft = levels.filter(({ onLeft, onRight }) => onLeft >= onRight);
  if (Math.min(rowsOf(preferLeft), rowsOf(levels) - rowsOf(preferLeft)) >= minLeaf) {
    return { correct: toCome, blocks: preferLeft.map(({ block }) => block) };
  }

  const stateOf = (left: number, right: number): number =>
    Math.min(left, minLeaf) * (minLeaf + 1) + Math.min(right, minLeaf);
  let packings = new Map<number, Packing>([[0, { correct: 0, leftRows: 0 }]]);
  let placed = 0;
  for (const level of levels) {
    const next = new Map<number, Packing>();
    const keep = (correct: number, leftRows: number, last: Packing["last"]): void => {
      const state = stateOf(leftRows, placed - leftRows);
      if (correct > (next.get(state)?.correct ?? bar - toCome)) next.set(state, { correct, leftRows, last });
    };
    placed += level.rows;
    toCome -= bestOf(level);
    for (const before of packings.values()) {
      keep(before.correct + level.onLeft, before.leftRows + level.rows, { block: level.block, before });
      keep(before.correct + level.onRight, before.leftRows, before.last);
    }
    meter.work += STEPS_PER_PACKING * packings.size;
    packings = next;
  }

  const best = packings.get(stateOf(minLeaf, minLeaf));
  const blocks: number[] = [];
  for (let last = best?.last; last; last = last.before.last) blocks.push(last.block);
  return best && { correct: best.correct, blocks };
}

/** Extending a packing takes about as long as reading this many counts. */
const STEPS_PER_PACKING = 16;
