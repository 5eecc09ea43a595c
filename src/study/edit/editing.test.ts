import { describe, expect, test } from "vitest";
import { randomIndex, seededRandom } from "../../core/random.ts";
import { editTree, fit, InputError, loadTree, predict, readTable, saveTree } from "../../index.ts";
import { leafCount } from "../../tree/shape.ts";
import { findRivals } from "../inspect/rivals.ts";
import { prepareRequest } from "../problem/request.ts";
import { randomEdit, WARD } from "./test-edits.ts";

const table = await readTable(WARD.csv);
const grow = (options) => fit(table, { learner: "cart", target: "outcome", exclude: ["stay"], ...options });
const stays = (options) => fit(table, { learner: "cart", target: "stay", exclude: ["outcome"], ...options });
const edit = (tree, ...edits) => edits.reduce(async (last, next) => editTree(await last, table, next), tree);
const splits = ({ nodes }) => nodes.map(({ split }) => split);
const errors = (tree) => predict(tree, table).filter((label, row) => label !== WARD.rows[row].outcome).length;

/** The rows at each node, by the plain meaning of its splits. */
function routed({ nodes }) {
  const reaching = nodes.map(() => []);
  for (const row of WARD.rows) {
    for (let node = 0; node !== undefined; ) {
      reaching[node].push(row);
      const { split, children } = nodes[node];
      if (!split) break;
      const value = split.column === "seen" ? Date.parse(row.seen) : row[split.column];
      if (split.kind === "missing") node = children[value === "" ? 1 : 0];
      else if (value === "") node = children[split.missing];
      else if (split.kind === "threshold") node = children[value <= split.threshold ? 0 : 1];
      else
        node = children[split.groups.findIndex((group) => group.includes(value))] ?? children[split.unseen];
    }
  }
  return reaching;
}

describe("any sequence of edits", () => {
  const starts = [
    () => grow({ maxDepth: 3 }),
    () => grow({ learner: "c45", maxDepth: 3 }),
    () => grow({ learner: "id3", multiway: true, costs: { died: 4 } }),
    () => stays({ maxDepth: 3 }),
  ];
  test.each([0, 1, 2, 3, 4, 5, 6, 7])("keeps counts, locks and files right (seed %i)", async (seed) => {
    const random = seededRandom(seed);
    let tree = await starts[seed % starts.length]();
    let made = 0;
    for (let step = 0; step < 60; step++) {
      const [before, change] = [saveTree(tree), randomEdit(random, tree)];
      const edited = await editTree(tree, table, change).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
      expect(saveTree(tree)).toBe(before);
      if (!edited) continue;
      made++;

      for (const [node, rows] of routed(edited).entries()) {
        const { rows: count, counts, prediction, labelled } = edited.nodes[node];
        expect(count).toBe(rows.length);
        if (counts)
          expect(counts).toEqual(
            edited.classes.map((label) => rows.filter((row) => row.outcome === label).length),
          );
        else if (count > 0 && !labelled)
          expect(prediction).toBeCloseTo(rows.reduce((sum, row) => sum + row.stay, 0) / count);
      }
      const locks = ({ nodes }) =>
        nodes.flatMap(({ locked, split }) => (locked ? JSON.stringify(split) : [])).sort();
      if (change.lock === undefined) expect(locks(edited)).toEqual(locks(tree));
      expect(loadTree(saveTree(edited))).toStrictEqual(edited);
      tree = randomIndex(random, 2) ? edited : loadTree(saveTree(edited));
    }
    expect(made).toBeGreaterThan(25);
  });
});

describe("a split", () => {
  test.each([{ maxDepth: 4 }, { learner: "id3", maxDepth: 3, minLeaf: 9 }, { learner: "tao", maxDepth: 3 }])(
    "on another column has the tree's own learner regrow what was below, for %j",
    async (options) => {
      const { learner = "cart", maxDepth } = options;
      const split = { column: "pulse", threshold: 80 };
      const regrow = { learner, maxDepth: maxDepth - 1 };
      const byHand = await edit(
        await grow(options),
        { prune: true },
        { split },
        { at: [0], regrow },
        { at: [1], regrow },
      );
      const edited = await edit(await grow(options), { split });
      expect(edited.nodes).toEqual(byHand.nodes);
      expect(leafCount(edited)).toBeGreaterThan(3);
    },
  );

  test("on another column keeps to the tree's limit on leaves, and names a learner that stands in", async () => {
    const split = { column: "pulse", threshold: 80 };
    expect(leafCount(await edit(await grow({ maxLeaves: 6 }), { split }))).toBe(6);
    const { report } = await edit({ ...(await grow()), learner: "rpart" }, { split });
    expect(report.warnings).toContain("CART grew the new branches, since rpart cannot here.");
  });

  test("that leaves a branch without rows removes it, unless it holds a lock", async () => {
    const cutAt = (threshold, ...at) => ({ at, split: { column: "age", threshold } });
    const tree = await edit(await grow({ maxDepth: 0 }), cutAt(40), cutAt(60, 1), cutAt(75, 1, 1));
    const cuts = (some) => splits(some).flatMap((split) => split?.threshold ?? []);
    expect(cuts(await edit(tree, cutAt(65)))).toEqual([65, 75]);
    expect(cuts(await edit(tree, { at: [1], lock: true }, cutAt(65)))).toEqual([65, 60, 75]);
  });

  test.each([
    ["40,000", ".", 40_000],
    ["$60,000", ".", 60_000],
    ["60.000,00", ",", 60_000],
    ["60.000,00", ".", 60_000],
    ["40,000", ",", 40_000],
    ["40.000", ",", 40_000],
    ["40000.5", ",", 40_000.5],
  ])("takes %s where the file's decimal mark is %s", async (threshold, decimal, value) => {
    const rows = Array.from(
      { length: 40 },
      (_, row) => `${20_000 + 2000 * row}${decimal}5;${row % 3 ? "a" : "b"}`,
    );
    const pay = await readTable(["pay;kind", ...rows].join("\n"));
    const stump = await fit(pay, { learner: "cart", maxDepth: 1, include: ["pay"] });
    expect(
      (await editTree(stump, pay, { split: { column: "pay", threshold } })).nodes[0].split.threshold,
    ).toBe(value);
  });

  test("on the same column keeps its branches", async () => {
    const tree = await grow();
    const { column } = tree.nodes[0].split;
    expect(splits(await edit(tree, { split: { column, threshold: 50 } })).slice(1)).toEqual(
      splits(tree).slice(1),
    );
  });

  test("by column alone is CART's best on that column", async () => {
    for (const column of ["age", "pulse", "ward", "grade", "seen"]) {
      const exclude = table.columns.map(({ name }) => name).filter((name) => name !== column);
      const stump = await grow({ maxDepth: 1, exclude });
      expect((await edit(await grow({ maxDepth: 0 }), { split: { column } })).nodes[0].split).toEqual(
        stump.nodes[0].split,
      );
    }
  });

  test("takes a date as text, one group against the rest, and a side for missing values", async () => {
    const root = async (...changes) =>
      (await edit(await grow(), ...changes.map((split) => ({ split })))).nodes[0].split;
    expect((await root({ column: "seen", threshold: "2024-06-01" })).threshold).toBe(Date.UTC(2024, 5, 1));
    expect((await root({ column: "Ward", groups: [["EAST"]] })).groups).toEqual([
      ["east"],
      ["north", "south", "west"],
    ]);
    expect(
      await root(
        { column: "pulse", threshold: 70 },
        { column: "pulse", missing: 0 },
        { column: "pulse", threshold: 65 },
      ),
    ).toMatchObject({ threshold: 65, missing: 0 });
  });

  test("loses a branch whose last level moves out", async () => {
    const ways = (...groups) => ({ split: { column: "ward", groups } });
    const tree = await edit(
      await grow({ maxDepth: 1 }),
      ways(["east"], ["north"], ["south", "west"]),
      { at: [2], split: { column: "age" } },
      ways(["east", "north"], [], ["south", "west"]),
    );
    expect(splits(tree).map((split) => split?.column)).toEqual([
      "ward",
      undefined,
      "age",
      undefined,
      undefined,
    ]);
  });
});

test.each([2, 3, 4, 7])("regrowing around a lock keeps to %i leaves", async (maxLeaves) => {
  const regrow = { learner: "cart", maxLeaves };
  const regrown = await edit(await grow(), { lock: true }, { regrow });
  expect([leafCount(regrown), regrown.nodes[0].locked]).toEqual([maxLeaves, true]);
  await expect(edit(regrown, { regrow: { ...regrow, maxLeaves: 1 } })).rejects.toThrow(
    /locked splits need 2 leaves/,
  );
});

test("a label decides the leaf's rows through later edits, until it is taken back", async () => {
  const stump = await edit(await grow({ maxDepth: 0 }), { split: { column: "age", threshold: 40 } });
  const labelled = await edit(stump, { at: [0], label: "died" }, { split: { column: "age", threshold: 45 } });
  const young = (tree) => new Set(predict(tree, table).filter((_, row) => WARD.rows[row].age <= 45));
  expect(young(labelled)).toEqual(new Set(["died"]));
  expect(young(await edit(labelled, { at: [0], label: null }))).toEqual(new Set(["lived"]));
});

describe("regrowing", () => {
  test.each(["cart", "c45", "gosdt", "metatree"])("at the root gives %s's own splits", async (learner) => {
    const regrown = await edit(await grow({ maxDepth: 1 }), { regrow: { learner, maxDepth: 2 } });
    expect(splits(regrown)).toEqual(splits(await grow({ learner })));
  });

  test("goes around a locked split, and counts depth from the node", async () => {
    const tree = await edit(
      await grow(),
      { split: { column: "pulse", threshold: 80 } },
      { lock: true },
      { regrow: { learner: "cart", maxDepth: 2 } },
    );
    expect(tree.nodes[0]).toMatchObject({ locked: true, split: { column: "pulse", threshold: 80 } });
    expect(tree.nodes).toHaveLength(7);
  });

  test("never takes a column that the tree was not offered", async () => {
    const tree = await edit(await grow({ exclude: ["stay", "age"] }), {
      regrow: { learner: "cart", maxDepth: 4 },
    });
    expect(tree.columns.map(({ name }) => name)).toEqual(["pulse", "ward", "grade", "seen"]);
  });
});

test("TAO mends a bad split below a lock, and never makes a tree worse", async () => {
  const bad = await edit(
    await grow(),
    { split: { column: "pulse", threshold: 80 } },
    { lock: true },
    { at: [1], split: { column: "age", threshold: 30 } },
    { at: [1, 1], label: "died" },
  );
  const mended = await edit(bad, { optimise: true });
  expect(mended.nodes[0].split).toEqual(bad.nodes[0].split);
  expect(errors(mended)).toBeLessThan(errors(bad));
  for (const options of [{ maxDepth: 4 }, { learner: "id3", multiway: true, maxDepth: 3 }]) {
    const tree = await grow(options);
    expect(errors(await edit(tree, { optimise: true }))).toBeLessThanOrEqual(errors(tree));
  }
});

test.each([
  ["age", 58.5, 60],
  ["pulse", 79.35, 80],
  ["seen", "2024-07-04", Date.UTC(2024, 6, 1)],
])(
  "rounding takes %s from %s to a value to remember, unless it is locked",
  async (column, threshold, rounded) => {
    const tree = await edit(await grow({ maxDepth: 0 }), { split: { column, threshold } });
    expect((await edit(tree, { round: true })).nodes[0].split.threshold).toBe(rounded);
    expect(splits(await edit(tree, { lock: true }, { round: true }))).toEqual(splits(tree));
  },
);

test.each([
  [{ at: [0, 0, 0], prune: true }, "the one at [0, 0] is a leaf"],
  [{ at: [2], prune: true }, "has 2 children"],
  [{ at: [0, 0], prune: true }, "a leaf already"],
  [{ prune: true }, "is locked"],
  [{ at: [1], split: { column: "age" } }, "is locked"],
  [{ label: "died" }, "Only a leaf"],
  [{ at: [0, 0], label: "left" }, 'no class "left"'],
  [{ at: [0], split: { column: "height" } }, 'no column named "height"'],
  [{ at: [0], split: { column: "outcome" } }, "is the target"],
  [{ at: [0], split: { column: "age", threshold: 500 } }, "No training row here"],
  [{ at: [0], split: { column: "age", threshold: "old" } }, "needs a number"],
  [{ at: [0], split: { column: "age", threshold: Number.NaN } }, "needs a number"],
  [{ at: [0], split: { column: "age", treshold: 30 } }, 'not "treshold"'],
  [{ at: [0], split: { column: "ward", threshold: 1 } }, "takes groups"],
  [{ at: [0], split: { column: "ward", groups: [["east"], ["east"]] } }, "listed twice"],
  [{ at: [0], split: { column: "ward", groups: [["attic"]] } }, 'no level "attic"'],
  [{ at: [0], split: { column: "pulse", threshold: 80, missing: 2 } }, "from 0 to 1"],
  [{ regrow: { learner: "oak" } }, "oak"],
  [{ regrow: { learner: "cart", lambda: 1 } }, 'no option "lambda"'],
  [{ prune: true, round: true }, "has prune and round"],
  [{}, "has none"],
])("%j is refused with its reason", async (change, reason) => {
  const refusal = await edit(await grow(), { at: [1], lock: true }, change).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toContain(reason);
});

describe("competing splits", () => {
  const prepared = prepareRequest(table, { target: "outcome", exclude: ["stay"], testShare: 0 });
  const shares = (rows) =>
    ["died", "lived"]
      .map((label) => rows.filter((row) => row.outcome === label).length / rows.length)
      .filter(Boolean);
  const impurities = {
    cart: (rows) => 1 - shares(rows).reduce((sum, share) => sum + share ** 2, 0),
    id3: (rows) => -shares(rows).reduce((sum, share) => sum + share * Math.log2(share), 0),
  };

  test.each(["cart", "id3"])(
    "put %s's own first at every node, with the textbook's gain",
    async (learner) => {
      const tree = await grow({ learner, maxDepth: 3 });
      const reaching = routed(tree);
      const weighed = (node) => reaching[node].length * impurities[learner](reaching[node]);
      for (const [node, { split, children, rows }] of tree.nodes.entries()) {
        if (!split) continue;
        const { splits } = await findRivals(prepared, { tree, node }, {});
        expect(splits[0]).toMatchObject({ split, isOwn: true });
        expect(splits[0].gain).toBeCloseTo(
          (weighed(node) - weighed(children[0]) - weighed(children[1])) / rows,
          10,
        );
        expect(new Set(splits.map((rival) => rival.split.column)).size).toBe(splits.length);
      }
    },
  );

  test("rank a poor cut below its own column's best", async () => {
    const tree = await edit(await grow(), { split: { column: "age", threshold: 22 } });
    const { splits } = await findRivals(prepared, { tree, node: 0 }, {});
    expect(splits.filter(({ split }) => split.column === "age").map(({ isOwn }) => isOwn)).toEqual([
      false,
      true,
    ]);
    expect(splits.map(({ gain }) => gain)).toEqual(splits.map(({ gain }) => gain).sort((a, b) => b - a));
  });
});
