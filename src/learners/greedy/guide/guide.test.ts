import { describe, expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom } from "../../../core/random.ts";
import { columnsOfSplit, usedColumns } from "../../../tree/shape.ts";
import { errorsOf } from "../../testing/rows.ts";
import { classTable, numberTable } from "../../testing/tables.ts";
import { cart } from "../cart/cart.ts";
import { guide, guideOblique } from "./guide.ts";

const ROWS = 400;
const column = (cell) => Array.from({ length: ROWS }, (_, row) => cell(row));

describe.each([
  [
    "classes",
    (columns, random) =>
      classTable(
        columns,
        column(() => randomIndex(random, 2)),
      ),
  ],
  [
    "numbers",
    (columns, random) =>
      numberTable(
        columns,
        column(() => gaussian(random)),
      ),
  ],
])("when the target is random %s", (_, tableOf) => {
  test.each([
    ["numbers", (value) => value],
    ["levels", (value) => `level ${value}`],
  ])("a column of 200 %s is chosen about as often as one of 2, where CART prefers it", async (_, cellOf) => {
    const TABLES = 200;
    const random = seededRandom(1);
    const shares = { guide: 0, cart: 0 };
    for (let table = 0; table < TABLES; table++) {
      const [few, many] = [2, 200].map((values) => column(() => cellOf(randomIndex(random, values))));
      const data = tableOf({ few, many }, random);
      for (const learner of [guide, cart]) {
        const tree = await learner.fit(data, { maxDepth: 1, seed: 0 });
        if (usedColumns(tree).has("many")) shares[learner.id] += 1 / TABLES;
      }
    }
    // Three standard errors of a fair coin's share.
    expect(Math.abs(shares.guide - 0.5)).toBeLessThan(3 * Math.sqrt(0.25 / TABLES));
    expect(shares.cart).toBeGreaterThan(0.85);
  });
});

describe("a pair that matters only together is found among noise", () => {
  const random = seededRandom(2);
  const [a, b, ...noise] = Array.from({ length: 6 }, () => column(random));
  const kind = b.map((value) => `level ${Math.floor(4 * value)}`);
  const targets = column((row) => (a[row] > 0.5) ^ (b[row] > 0.5));

  test.each([
    ["two numbers", { a, b }],
    ["a number and a category", { a, b: kind }],
  ])("%s", async (_, pair) => {
    const data = classTable({ ...noise, ...pair }, targets);
    const [tested, greedy] = await Promise.all(
      [guide, cart].map((each) => each.fit(data, { maxDepth: 2, seed: 0 })),
    );
    expect(errorsOf(tested, data)).toBeLessThan(0.05 * ROWS);
    expect(errorsOf(greedy, data)).toBeGreaterThan(0.2 * ROWS);
  });

  test("in regression", async () => {
    const tree = await guide.fit(numberTable({ ...noise, a, b }, targets), { maxDepth: 2, seed: 0 });
    expect([...usedColumns(tree)].sort()).toEqual(["a", "b"]);
  });
});

test("the oblique form splits on the two columns of a slanted boundary", async () => {
  const random = seededRandom(3);
  const [x, noise, y] = [0, 1, 2].map(() => column(() => gaussian(random)));
  const data = classTable(
    { x, noise, y },
    column((row) => Number(x[row] > y[row])),
  );
  const tree = await guideOblique.fit(data, { maxDepth: 1, seed: 0 });
  expect(columnsOfSplit(tree.nodes[0].split).toSorted()).toEqual(["x", "y"]);
  expect(errorsOf(tree, data)).toBeLessThan(0.04 * ROWS);
});
