import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { allRows } from "../../table/dataset.ts";
import { countClasses } from "../../tree/assemble.ts";
import { classTable } from "../testing/tables.ts";
import { sampleByCost } from "./sample.ts";

test("a sample keeps all of a rare, dear class, and each class keeps its share of the weight", () => {
  const x = Array.from({ length: 1000 }, (_, row) => row);
  const data = classTable(
    { x },
    x.map((row) => (row < 20 ? "a" : row < 200 ? "b" : "c")),
  );
  data.target.costs = [100, 2, 1];
  const { rows, target } = sampleByCost(data, 100, seededRandom(0));
  const counts = countClasses(target, allRows(rows));
  expect(counts).toEqual([20, 25, 55]);
  expect(counts.map((count, label) => 100 * count * target.costs[label])).toEqual(
    [2000, 360, 800].map((weight) => expect.closeTo(weight, 9)),
  );
});
