import { expect, test } from "vitest";
import { seededRandom, shuffle } from "../../core/random.ts";
import { mean } from "../../evaluate/metrics.ts";
import { exportTree, fit } from "../../index.ts";
import { cellText } from "../../table/summary.ts";
import { usedColumns } from "../../tree/shape.ts";
import { tableRowsOf } from "../problem/problem.ts";
import { prepareRequest } from "../problem/request.ts";
import { tableOf } from "../test-tables.ts";
import { findImportance } from "./importance.ts";

const table = await tableOf("x,soil,noise,amount,y", 300, (random) => {
  const [x, isClay] = [random(), random() < 0.4];
  const amount = 2 * x + Number(isClay) + random();
  return [random() < 0.1 ? "" : x, isClay ? "clay" : "sand", random(), amount, amount > 2.4 ? "high" : "low"];
});

const rate = (rows, isSo) => rows.filter(isSo).length / rows.length;
const isWrong = ({ y, predicted }) => y !== predicted;
const missed = (rows, label) =>
  rate(
    rows.filter(({ y }) => y === label),
    isWrong,
  );
const CLASSES = { target: "y", exclude: ["amount"] };

// The twin shares no routing or metric with the product: it runs the exported JavaScript on plain objects.
test.each([
  ["accuracy", CLASSES, (rows) => rate(rows, isWrong)],
  [
    "balanced accuracy",
    { ...CLASSES, costs: "balanced" },
    (rows) => (missed(rows, "high") + missed(rows, "low")) / 2,
  ],
  [
    "cost",
    { ...CLASSES, costs: { high: 5 } },
    (rows) => rate(rows, isWrong) + 4 * rate(rows, (row) => isWrong(row) && row.y === "high"),
  ],
  [
    "specificity at a recall",
    { ...CLASSES, positive: "high", minRecall: 0.6 },
    // The specificity is marked down where over 40% are missed.
    (rows) => -(1 - missed(rows, "low")) * Math.min(1, 0.4 / missed(rows, "high")),
  ],
  [
    "RMSE",
    { target: "amount", exclude: ["y"] },
    (rows) => Math.sqrt(mean(rows.map(({ amount, predicted }) => (amount - predicted) ** 2))),
  ],
])(
  "each shuffle of the held-out rows loses what a row-by-row calculation of %s finds",
  async (_, request, lossOn) => {
    const prepared = prepareRequest(table, request);
    const tree = await fit(table, { ...request, learner: "cart", maxDepth: 4 });
    const { predict } = await import(`data:text/javascript,${encodeURIComponent(exportTree(tree, "js"))}`);
    const rows = Array.from(tableRowsOf(prepared, "test"), (row) =>
      Object.fromEntries(
        table.columns.map((column) => [
          column.name,
          "values" in column ? column.values[row] : cellText(column, row),
        ]),
      ),
    );
    const lossOf = (some) => lossOn(some.map((row) => ({ ...row, predicted: predict(row) })));

    const { losses } = await findImportance(prepared, { tree, side: "test" }, {});
    expect(new Set(losses.keys())).toEqual(usedColumns(tree));
    for (const [column, lost] of losses) {
      const random = seededRandom(0);
      expect(lost).toHaveLength(100);
      for (const loss of lost) {
        const values = shuffle(
          rows.map((row) => row[column]),
          random,
        );
        const shuffled = rows.map((row, place) => ({ ...row, [column]: values[place] }));
        expect(loss).toBeCloseTo(lossOf(shuffled) - lossOf(rows), 12);
      }
    }
    expect(mean(losses.get("x"))).toBeGreaterThan(0.1);
  },
);

test("a tree of the user's own is measured on a column that the problem leaves out", async () => {
  const tree = await fit(table, { target: "y", learner: "cart", maxDepth: 1 });
  const { losses } = await findImportance(prepareRequest(table, CLASSES), { tree, side: "test" }, {});
  expect(mean(losses.get("amount"))).toBeGreaterThan(0.3);
});

test("a large table is sampled, and the work can be cancelled", async () => {
  const large = await tableOf("x,y", 24_000, (_, row) => [row % 10, row % 10 > 4]);
  const prepared = prepareRequest(large, { target: "y", testShare: 0.9 });
  const request = { tree: await fit(large, { target: "y", learner: "cart" }), side: "test" };
  const { rows, losses } = await findImportance(prepared, request, {});
  expect(rows).toBe(20_000);
  expect(mean(losses.get("x"))).toBeCloseTo(0.5, 1);
  await expect(findImportance(prepared, request, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});
