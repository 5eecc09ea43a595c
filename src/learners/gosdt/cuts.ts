import { isCategory } from "../../table/dataset.ts";
import { routerFor } from "../../tree/route.ts";
import type { Split } from "../../tree/tree.ts";
import { firstIndexWhere } from "../core/bisect.ts";
import type { ColumnTest } from "../core/column-test.ts";
import { type BlockedColumn, occupiedBlocks } from "./blocks.ts";

/** A test on one column, and the stretches of that column's order which it sends left. */
export interface Cut extends ColumnTest {
  column: BlockedColumn;
  stretches: [start: number, end: number][];
}

/** Sends left the values before `position` in the column's order. */
export function thresholdCut(column: BlockedColumn, position: number, missingLeft: boolean): Cut {
  const { feature, order, known } = column;
  const { values } = feature;
  const last = position > 0 ? values[order[position - 1]] : Number.NaN;
  return {
    column,
    feature,
    stretches: [
      [0, position],
      [known, missingLeft ? order.length : known],
    ],
    goesLeft: (row) => (Number.isNaN(values[row]) ? missingLeft : values[row] <= last),
  };
}

/** Sends left the levels, or the missing values, that the given blocks of a category hold. */
export function subsetCut(column: BlockedColumn, blocks: Iterable<number>): Cut {
  const { feature, order, starts } = column;
  const stretches = Array.from(blocks, (block): [number, number] => [starts[block], starts[block + 1]]);
  const codes = new Set(stretches.map(([start]) => feature.values[order[start]]));
  return { column, feature, stretches, goesLeft: (row) => codes.has(feature.values[row]) };
}

/** Reads what a kernel says of a stump. A leaf has no description. */
export function describedCut(columns: BlockedColumn[], [index, ...details]: Int32Array): Cut | undefined {
  const column = columns[index];
  if (!column) return undefined;
  return isCategory(column.feature)
    ? subsetCut(column, details)
    : thresholdCut(column, details[0], details[1] === 1);
}

/** The cut that sends left what a two-way split on this column sends to its first child. */
export function cutOfSplit(column: BlockedColumn, split: Split): Cut {
  const { feature, order, starts, known } = column;
  const router = routerFor(split, () => feature);
  const isLeft = (position: number): boolean => router(order[position]) === 0;
  if (isCategory(feature))
    return subsetCut(
      column,
      occupiedBlocks(column).filter((block) => isLeft(starts[block])),
    );
  return thresholdCut(
    column,
    firstIndexWhere(known, (position) => !isLeft(position)),
    known < order.length && isLeft(known),
  );
}
