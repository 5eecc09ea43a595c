import { expect, test } from "vitest";
import { gosdt } from "../learners/gosdt/gosdt.ts";
import { randomClassTable, withCosts, withWeights } from "../learners/testing/tables.ts";
import { optimalFor } from "./optimal-for.ts";

const plain = randomClassTable(1, { rows: 60 });
const weighted = withWeights(
  plain,
  Array.from({ length: 60 }, (_, row) => 2 + (row % 2)),
);

test.each([
  [
    plain,
    { maxDepth: "none" },
    "errors + leaf penalty at depth 2",
    "depth 2 at most. The objective is the training error rate, plus 0.001 for each leaf.",
  ],
  [
    weighted,
    { maxDepth: 1, lambda: 0 },
    "weighted errors at depth 1",
    "depth 1 at most. The objective is the weighted training error rate. ",
  ],
  [
    withCosts(plain, [1, 999]),
    { maxDepth: 2, maxLeaves: 3, minLeaf: 5 },
    "cost + leaf penalty at depth 2, within the size limits",
    "with 3 leaves at most, with 5 rows or more in each leaf. The objective is the training error rate, weighted by cost, plus 4e-6 for each leaf.",
  ],
])("a proof says what it is for, in short and in full: %#", async (data, options, short, full) => {
  const tree = await gosdt.fit(data, { seed: 0, ...options });
  expect(optimalFor(tree)).toBe(`training ${short}`);
  expect(tree.report.search.searched).toContain(full);
});
