import { type Random, shuffle } from "../../src/core/random.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { labelled } from "./columns.ts";
import { between, filled } from "./draw.ts";

export interface XorShape {
  rows: number;
  columns: number;
  /** Level 1 takes a tree of depth 2, and level 2 one of depth 4. */
  level: 1 | 2;
  /** The share of labels that are flipped. */
  noise: number;
}

/** A checkerboard over two of the uniform columns. Cuts alternate between them, with one draw for each depth. */
export function xorTask(random: Random, { rows, columns, level, noise }: XorShape): Dataset<ClassTarget> {
  const values = Array.from({ length: columns }, () => filled(rows, () => between(random, -1, 1)));
  const shares = filled(2 * level, () => between(random, 0.025, 0.975));
  const labels = Int32Array.from({ length: rows }, (_, row) => {
    const [lows, highs] = [
      [-1, -1],
      [1, 1],
    ];
    let label = Number(random() < noise);
    for (const [depth, share] of shares.entries()) {
      const axis = depth % 2;
      const cut = lows[axis] + share * (highs[axis] - lows[axis]);
      const above = values[axis][row] > cut;
      (above ? lows : highs)[axis] = cut;
      // Neighbouring cells differ only in their last cut along an axis.
      if (above && depth >= shares.length - 2) label ^= 1;
    }
    return label;
  });
  return labelled(
    shuffle(values, random).map((column) => ({ values: column })),
    labels,
    2,
  );
}
