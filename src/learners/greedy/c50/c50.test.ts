import { expect, test } from "vitest";
import { randomClassTable } from "../../testing/tables.ts";
import { c50 } from "./c50.ts";

test("pruning ends, with as many nodes as R's tree, where two tests would be raised over each other in turn", async () => {
  const data = randomClassTable(122, { rows: 600, classes: 3, missingShare: 0 });
  const { nodes } = await c50.fit(data, { maxDepth: "none", seed: 0 });
  expect(nodes).toHaveLength(128);
});
