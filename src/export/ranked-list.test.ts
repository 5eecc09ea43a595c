import { expect, test } from "vitest";
import { fit } from "../index.ts";
import { readFile } from "../table/readers/read.ts";
import { rankedLines } from "./ranked-list.ts";

// Of each five rows in a band, 0, 1, 4 and 2 are bad. The third band weighs three times as much.
const BAD = [0, 1, 4, 2];
const rows = Array.from({ length: 20 }, (_, row) => {
  const band = Math.floor(row / 5);
  return [`=00${row}`, band, band === 2 ? 3 : 1, row % 5 < BAD[band] ? "bad" : "good"].join();
});
const { table, asWritten } = await readFile(["id,band,w,loan", ...rows].join("\n"), {});

async function listFor(goal, more = { exclude: ["id", "w"] }) {
  const tree = await fit(table, {
    target: "loan",
    learner: "cart",
    maxDepth: 3,
    minLeaf: 5,
    ...goal,
    ...more,
  });
  return rankedLines(tree, table, asWritten(table.columns), { positive: "bad", ...goal });
}

test("a list is cut at the share, inside a leaf if need be, and has each row's id and leaf", async () => {
  expect(await listFor({ flagShare: 0.3 })).toEqual([
    "rank,p(bad),leaf,id,band,w,loan\n",
    ...[10, 11, 12, 13].map((row, place) => `${place + 1},0.8,3,'=00${row},2,3,bad\n`),
    "5,0.8,3,'=0014,2,3,good\n",
    "6,0.4,4,'=0015,3,1,bad\n",
  ]);
});

test.each([
  ["every row for a ranking", { goal: "ranking" }, undefined, 20],
  ["the flagged rows for a recall", { minRecall: 0.3 }, undefined, 5],
  ["a share of the weight for a weighted tree", { flagShare: 0.3 }, { exclude: ["id"], weight: "w" }, 3],
])("a list has %s", async (_, goal, more, length) => {
  expect(await listFor(goal, more)).toHaveLength(length + 1);
});
