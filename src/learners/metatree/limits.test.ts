import { expect, test } from "vitest";
import { loadModel } from "../../runtime/model/node.ts";
import { leafCount } from "../../tree/shape.ts";
import { randomClassTable } from "../testing/tables.ts";
import { growByScores } from "./grow.ts";
import { metatree } from "./metatree.ts";

const grow = (data, options) => metatree.fit(data, { maxDepth: "none", seed: 0, ...options }, { loadModel });

test.each([1, 2, 3])("with two leaves, table %i gets the split of depth 1", async (seed) => {
  const data = randomClassTable(seed, { rows: 200 });
  const tree = await grow(data, { maxLeaves: 2 });
  expect(leafCount(tree)).toBe(2);
  expect(tree.nodes).toEqual((await grow(data, { maxDepth: 1 })).nodes);
});

test("a budget bounds the nodes scored at each level, even if the scorer never stops", async () => {
  const batches = [];
  const halve = async (nodes) => {
    batches.push(nodes.length);
    return nodes.map(({ columns }) => ({
      cuts: columns.map(({ cuts }) => cuts.map(({ channels }) => -Math.abs(channels.leftShare - 0.5))),
      stop: -Infinity,
    }));
  };
  const data = randomClassTable(1, { rows: 2000, classes: 3 });
  await growByScores(data, { depth: Infinity, seed: 0, maxLeaves: 7 }, halve);
  expect(batches).toEqual([1, 2, 4, 5, 4, 3]);
});
