import type { Tally } from "../../../tree/tree.ts";

/** J48 treats weights and gains that are this close as equal. Ties decide many of its choices. */
export const EPSILON = 1e-6;

/** With neither a threshold nor groups, branch `i` takes the level with code `i`. */
export interface Test {
  column: number;
  threshold?: number;
  /** The codes that each branch takes. Any other level goes as a missing value does. */
  groups?: number[][];
}

export interface Node {
  /** The rows of each class, and of all. A row that was shared out counts in part. */
  tally: Tally;
  rows: number;
  /** Those rows weighed by their costs. */
  weight: number;
  /** The weight outside the heaviest class. */
  errors: number;
  test?: Test;
  /** By branch, and only those that some row takes. Empty in a leaf. */
  children: Map<number, Node>;
}

export function makeLeaf(node: Node): void {
  node.test = undefined;
  node.children = new Map();
}

/** The branch with the most rows, and the last of them on a tie. */
export function heaviestBranch({ children }: Node): number {
  let heaviest = 0;
  let most = 0;
  for (const [branch, { rows }] of [...children].sort(([a], [b]) => a - b)) {
    if (rows <= most - EPSILON) continue;
    heaviest = branch;
    most = rows;
  }
  return heaviest;
}
