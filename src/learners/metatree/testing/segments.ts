import { gaussian, type Random, randomIndex, seededRandom } from "../../../core/random.ts";
import type { Dataset, NumberTarget } from "../../../table/dataset.ts";
import { type Cells, numberTable } from "../../testing/tables.ts";

type Row = Record<string, Cells[number]> & { a: number; b: number };

/** Each says whether a row is in a segment with that share of the rows, and may mark the row to show it. */
const MARKS = {
  "a level": (row, share) => {
    if (row.a < share) row.kind = "corporate";
    return hide(row, share);
  },
  "a missing value": (row, share) => {
    if (row.a < share) row.b = Number.NaN;
    return hide(row, share);
  },
  "the top of a column": ({ a }, share) => a > 1 - share,
  "a range": ({ a }, share) => a > 0.6 && a < 0.6 + share,
  "two columns": ({ a, b }, share) => a < Math.sqrt(share) && b > 1 - Math.sqrt(share),
} satisfies Record<string, (row: Row, share: number) => boolean>;

/** Takes away the number that chose the row, so that only its mark is left. */
function hide(row: Row, share: number): boolean {
  const isIn = row.a < share;
  row.a = (row.a * 7919) % 1;
  return isIn;
}

const AMOUNTS = {
  large: (isIn, usual) => usual + 5000 * Number(isIn),
  negative: (isIn, usual) => usual - 5000 * Number(isIn),
  claims: (isIn, _, random) =>
    random() < (isIn ? 0.7 : 0.002) ? 5000 * Math.exp(0.4 * gaussian(random)) : 0,
} satisfies Record<string, (isIn: boolean, usual: number, random: Random) => number>;

export const SEGMENT_MARKS = Object.keys(MARKS) as (keyof typeof MARKS)[];

export interface SegmentShape {
  rows: number;
  share: number;
  mark: keyof typeof MARKS;
  amount?: keyof typeof AMOUNTS;
  /** How many columns of noise there are. */
  noise?: number;
}

/** Amounts of 100 to 200 that follow `visits`, but for a rare segment whose amounts are in the thousands. */
export function segmentTable(
  seed: number,
  { rows, share, mark, amount = "large", noise = 2 }: SegmentShape,
): Dataset<NumberTarget> {
  const random = seededRandom(seed);
  const columns: Record<string, Cells[number][]> = {};
  const target = Array.from({ length: rows }, () => {
    const visits = randomIndex(random, 30);
    const row: Row = {
      a: random(),
      b: random(),
      visits,
      kind: ["web", "shop", "phone"][randomIndex(random, 3)],
    };
    for (let i = 0; i < noise; i++) row[`noise ${i}`] = random();
    const isIn = MARKS[mark](row, share);
    for (const name in row) {
      columns[name] ??= [];
      columns[name].push(row[name]);
    }
    return AMOUNTS[amount](isIn, 100 + 3 * visits + 10 * gaussian(random), random);
  });
  return numberTable(columns, target);
}
