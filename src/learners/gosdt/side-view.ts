/** One side of a root test, as a stump search sees it. */
export interface SideView {
  /** Class counts for every block of every column: of all the rows, and of those on the left. */
  wholeCounts: Int32Array;
  leftCounts: Int32Array;
  /** Class counts of this side's rows. */
  totals: Int32Array;
  /** What a row of each class weighs. */
  weights: readonly number[];
  /** One over the largest weight. */
  rowsPerWeight: number;
  /** Each row's class, plus the number of classes if the row is on the right. */
  tags: Int32Array;
  /** The tag of class 0 on this side. */
  firstTag: number;
}

/** Only the left's counts are kept, which halves the cost of moving a row. */
export function countAt({ wholeCounts, leftCounts, firstTag }: SideView, entry: number): number {
  return firstTag === 0 ? leftCounts[entry] : wholeCounts[entry] - leftCounts[entry];
}
