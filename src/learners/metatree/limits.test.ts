import { expect, test } from "vitest";
import { sum } from "../../core/sum.ts";
import { loadModel } from "../../runtime/model/node.ts";
import { leafCount } from "../../tree/shape.ts";
import { randomClassTable } from "../testing/tables.ts";
import { CUT, CUT_CHANNELS } from "./format.ts";
import { growGuided } from "./grow.ts";
import { metatree } from "./metatree.ts";
import { networkGuide } from "./network.ts";

const grow = (data, options) => metatree.fit(data, { maxDepth: "none", seed: 0, ...options }, { loadModel });

test.each([1, 2, 3])("with two leaves, table %i gets the split of depth 1", async (seed) => {
  const data = randomClassTable(seed, { rows: 200 });
  const tree = await grow(data, { maxLeaves: 2 });
  expect(leafCount(tree)).toBe(2);
  expect(tree.nodes).toEqual((await grow(data, { maxDepth: 1 })).nodes);
});

test("a budget bounds the nodes planned, even if the guide never stops", async () => {
  const batches = [];
  const judge = async (nodes) => {
    batches.push(nodes.length);
    return nodes.map(({ slots, evidence }) => [
      ...slots.map((_, i) => -Math.abs(evidence.cuts[i * CUT_CHANNELS + CUT.leftShare] - 0.5)),
      -Infinity,
    ]);
  };
  const data = randomClassTable(1, { rows: 2000, classes: 3 });
  await growGuided(
    data,
    { depth: Infinity, seed: 0, maxLeaves: 16 },
    { ...networkGuide(await loadModel()), judge },
  );
  expect(batches.slice(0, 4)).toEqual([1, 2, 4, 8]);
  expect(sum(batches)).toBeLessThan(4 * 16);
});
