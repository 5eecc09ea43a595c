// The one test of whether a split is allowed. It counts rows, whatever they weigh.

export interface Constraints {
  /** The fewest training rows in a leaf. */
  minLeaf: number;
}

/** How large a tree may grow. Either may be infinite. */
export interface Limits extends Constraints {
  maxDepth: number;
  maxLeaves: number;
}

export function allowsLeaf({ minLeaf }: Constraints, rows: number): boolean {
  return rows >= minLeaf;
}

/** Whether so many of a node's rows may take one branch, and the rest another. */
export function allowsSplit(constraints: Constraints, leftRows: number, rows: number): boolean {
  return allowsLeaf(constraints, Math.min(leftRows, rows - leftRows));
}

/** The fewest and the most of a node's rows that may join the `leftRows` that one branch already has. */
export function allowedCuts(
  { minLeaf }: Constraints,
  leftRows: number,
  rows: number,
): { first: number; last: number } {
  return { first: minLeaf - leftRows, last: rows - minLeaf - leftRows };
}

export function allowsAnySplit(constraints: Constraints, rows: number): boolean {
  return allowsSplit(constraints, rows / 2, rows);
}

/** What stands in for the constraints on a sample of this share of the rows. */
export function onSample({ minLeaf }: Constraints, share: number): Constraints {
  return { minLeaf: Math.ceil(minLeaf * share) };
}
