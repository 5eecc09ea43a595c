import { expect, test } from "vitest";
import { loadModel } from "../../../runtime/model/node.ts";
import { usesModel } from "../../learner.ts";
import { findLearner } from "../../registry.ts";
import { errorsOf } from "../../testing/rows.ts";
import { randomClassTable, randomNumberTable } from "../../testing/tables.ts";

const tao = findLearner("tao");
const { choices } = tao.options.find(({ name }) => name === "start");
const data = randomClassTable(1, { rows: 200, classes: 3, missingShare: 0 });

test.each(choices)("from %s's tree, it begins at that tree's errors and ends with no more", async (start) => {
  const options = { maxDepth: 2, seed: 0 };
  const first = errorsOf(await findLearner(start).fit(data, options, { loadModel }), data);
  const tree = await tao.fit(data, { ...options, start, penalty: 0 }, { loadModel });
  expect(tree.report.objectiveByPass[0]).toBeCloseTo(first / data.rows, 9);
  expect(errorsOf(tree, data)).toBeLessThanOrEqual(first);
});

test("says so when its start cannot be as deep as was asked", async () => {
  const { report } = await tao.fit(data, { maxDepth: 3, seed: 0, start: "gosdt" });
  expect(report.warnings).toEqual([expect.stringContaining("GOSDT's tree has depth 2")]);
});

test("names a start that cannot regress", async () => {
  const fitting = tao.fit(randomNumberTable(1, { rows: 50 }), { maxDepth: 2, seed: 0, start: "c50" });
  await expect(fitting).rejects.toThrow("C5.0 does not do regression");
});

test("needs the network only to start from MetaTree", () => {
  const needing = choices.filter((start) => usesModel({ learner: tao, options: { start } }));
  expect(needing).toEqual(["metatree"]);
});
