import { expect, test } from "vitest";
import { randomIndex, seededRandom } from "../core/random.ts";
import { findLearner } from "../learners/registry.ts";
import { readTable } from "../table/readers/read.ts";
import { toDataset } from "../table/training.ts";
import { predictTable } from "./predict.ts";
import { describesColumn, shareable } from "./shareable.ts";
import type { Split, Tree } from "./tree.ts";

function stump(split: Split, levels: string[], more: Partial<Tree> = {}): Tree {
  const leaves = [1, 2].map((prediction) => ({ rows: 1, prediction }));
  return {
    ...{ format: 1, learner: "cart", options: {}, task: "regression", classes: [] },
    target: { name: "y", type: "number" },
    columns: [{ name: "c", type: "category", levels }],
    nodes: [{ rows: 2, prediction: 1.5, split, children: [1, 2] }, ...leaves],
    ...more,
  };
}
const byLabel: Split = { kind: "category", column: "c", groups: [["aa"], ["b"]], missing: 0, unseen: 1 };

test.each<[string, Split, string[], string[]]>([
  ["a split's own labels", byLabel, ["Ann", "aa", "b"], ["aa", "b"]],
  [
    "those that would be taken for another, or for missing",
    byLabel,
    ["AA", "Ann", "NA", "aa", "b"],
    ["AA", "NA", "aa", "b"],
  ],
  ["no label to ask whether one is there", { kind: "missing", column: "c" }, ["Ann", "Bob"], []],
  [
    "a sum's labels",
    { kind: "oblique", terms: [{ column: "c", level: "b", weight: 1, fill: 0 }], threshold: 0 },
    ["Ann", "b"],
    ["b"],
  ],
])("a used column keeps %s", (_, split, levels, kept) => {
  const tree = stump(split, levels);
  const [column] = shareable(tree).columns;
  expect(column).toEqual({ name: "c", type: "category", levels: kept, moreLevels: true });
  expect(describesColumn(column, tree.columns[0])).toBe(true);
  expect(describesColumn(column, { ...tree.columns[0], type: "text" })).toBe(false);
});

test("an older tree loses stray cells, scores, and the warnings that quote a withheld label", () => {
  const tree = stump(byLabel, ["Ann", "aa", "b"], {
    target: { name: "y", type: "number", missingAs: ["ask Ann", "NA"] },
    report: { warnings: ['The rules on "c" place "Ann" by very few rows.', 'They place "b" too.'] },
  });
  tree.nodes[0].scores = {
    columns: [],
    greedy: { split: { ...byLabel, groups: [["Ann"], ["b"]] }, leftShare: 0.5 },
  };
  const before = JSON.stringify(tree);
  const shared = shareable(tree);
  expect(JSON.stringify(shared)).not.toContain("Ann");
  expect(shared.target).toMatchObject({ missingAs: ["", "NA"], unreadable: expect.any(Number) });
  expect(shared.report.warnings).toEqual(['They place "b" too.']);
  expect(JSON.stringify(tree)).toBe(before);
});

test("a shared tree gives the whole tree's answers, and finds no new label in its own table", async () => {
  const pools = [
    ["SS", "Ss", "ss", "tt", "TT", "u"],
    ["NA", "DE", "FR", "US", "ZA", "Elsewhere", ""],
    ["DE", "FR", "one", "two", "three", "four", "NA"],
    ["+", "-", "++", "faint", "strong", "0", "1"],
  ];
  let trimmed = 0;
  for (let seed = 0; seed < 40; seed++) {
    const random = seededRandom(seed);
    const rows = Array.from({ length: 40 }, () => [
      ...pools.map((pool) => pool[randomIndex(random, pool.length)]),
      ["p", "q"][randomIndex(random, 2)],
    ]);
    const csv = ["a,b,c,d,y", ...rows].join("\n");
    const { data } = toDataset(await readTable(csv), { target: "y" });
    const whole = await findLearner("cart").fit(data, { maxDepth: 4, seed });
    const shared = shareable(whole);
    const [expected, found] = await Promise.all(
      [whole, shared].map(async (tree) => predictTable(tree, await readTable(csv, { like: tree }))),
    );
    expect(found.values, `seed ${seed}`).toEqual(expected.values);
    expect(found.warnings, `seed ${seed}`).toEqual(expected.warnings);
    expect(shareable(shared)).toEqual(shared);
    trimmed += shared.columns.filter(({ moreLevels }) => moreLevels).length;
  }
  expect(trimmed).toBeGreaterThan(10);
});
