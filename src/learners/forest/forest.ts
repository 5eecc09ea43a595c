// A random forest (Breiman 2001), as a yardstick for small trees. Nobody reads its trees, so none is built: the rows
// that it is asked about go down each tree as it grows, and a branch that none of them takes is never grown. That is
// three to four times as fast as growing whole trees with the learners' core.
import { Pacer } from "../../core/pacer.ts";
import { randomIndex, seededRandom, shuffle } from "../../core/random.ts";
import { allRows, type Dataset } from "../../table/dataset.ts";
import type { FitContext } from "../learner.ts";
import { CutSearch } from "./cut-search.ts";
import { ForestColumn } from "./ranks.ts";

const TREES = 100;
/** As many different rows as a bootstrap sample holds. */
const ROW_SHARE = 0.63;

/**
 * For each test row, the trees' mean share of each class, or their mean number alone. Without test rows, it gives the
 * same for each training row, by the trees that did not learn from it. Both sides together may have 32,000 rows.
 */
export async function askForest(
  train: Dataset,
  test: Dataset | undefined,
  seed: number,
  { signal }: FitContext,
): Promise<Float64Array[]> {
  const random = seededRandom(seed);
  const pacer = new Pacer(signal);
  const columns = train.features.map((feature, column) => new ForestColumn(feature, test?.features[column]));
  // As in scikit-learn, a number is split by the best of all the columns.
  const tried = train.target.task === "regression" ? columns.length : Math.floor(Math.sqrt(columns.length));
  const search = new CutSearch(train);
  const voters = new Int32Array(train.rows + (test?.rows ?? 0));
  const votes = Array.from(voters, () => new Float64Array(search.width));

  /** Tries columns at random, and goes on drawing while none of them can split the node. */
  function searchSomeColumns(): void {
    for (let drawn = 0; drawn < columns.length && (drawn < tried || !search.ranks); drawn++) {
      const place = drawn + randomIndex(random, columns.length - drawn);
      const column = columns[place];
      columns[place] = columns[drawn];
      columns[drawn] = column;
      search.sweep(column.ranks);
    }
  }

  /** Grows one tree on `bag`, and adds its votes for the `asked` rows. A node is a range of each list. */
  function grow(bag: Int32Array, asked: Int32Array): void {
    const stack = [{ start: 0, end: bag.length, from: 0, to: asked.length }];
    for (let node = stack.pop(); node; node = stack.pop()) {
      const { start, end, from, to } = node;
      if (search.enter(bag, start, end)) searchSomeColumns();
      const { ranks, cut } = search;
      if (ranks) {
        const middle = partition(bag, start, end, ranks, cut);
        const between = partition(asked, from, to, ranks, cut);
        if (from < between) stack.push({ start, end: middle, from, to: between });
        if (between < to) stack.push({ start: middle, end, from: between, to });
      } else {
        for (let i = from; i < to; i++) search.addMeans(votes[asked[i]]);
      }
    }
    for (const row of asked) voters[row]++;
  }

  const rows = allRows(train.rows);
  const testRows = test && allRows(test.rows).map((row) => train.rows + row);
  const bagSize = Math.ceil(ROW_SHARE * train.rows);
  for (let tree = 0; tree < TREES; tree++) {
    if (pacer.due) await pacer.pause();
    for (const column of columns) column.reorder(random);
    shuffle(rows, random);
    grow(rows.subarray(0, bagSize), testRows ?? rows.subarray(bagSize));
  }
  const means = votes.map((sums, row) => sums.map((sum) => sum / Math.max(1, voters[row])));
  return means.slice(test ? train.rows : 0);
}

/** Moves the rows of rank up to `cut` to the front of the range, and returns where they end. */
function partition(rows: Int32Array, start: number, end: number, ranks: Uint16Array, cut: number): number {
  let middle = start;
  for (let i = start; i < end; i++) {
    const row = rows[i];
    rows[i] = rows[middle];
    rows[middle] = row;
    middle += Number(ranks[row] <= cut);
  }
  return middle;
}
