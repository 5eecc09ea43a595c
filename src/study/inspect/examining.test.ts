import { expect, test } from "vitest";
import { fit } from "../../index.ts";
import { prepareRequest } from "../problem/request.ts";
import { tableOf } from "../test-tables.ts";
import { listNodeRows, listRows, readRow } from "./examining.ts";

// The first row has no target, so the table's row numbers are not the problem's.
const table = await tableOf("x,order_id,price", 100, (random, row) => {
  const x = random();
  return [x, `A-${row + 1}`, row === 0 ? "" : 100 * x + 30 * random()];
});
const prepared = prepareRequest(table, { target: "price" });
const tree = await fit(table, { target: "price", learner: "cart" });
const page = { side: "test", columns: ["x", "order_id"], from: 0, count: 50 };
const worst = (change) => listRows(prepared, { ...page, trees: [tree], filter: "worst", ...change });

test("every list of rows starts with the identifier, once", () => {
  for (const listed of [
    worst(),
    worst({ columns: ["x"] }),
    listNodeRows(prepared, { ...page, tree, node: 0 }),
  ]) {
    expect(listed).toMatchObject({ total: 30, hasIdentifier: true, columns: ["order_id", "x"] });
    for (const { number, cells } of listed.rows) expect(cells[0]).toBe(`A-${number}`);
  }
  expect(readRow(prepared, { number: 1, columns: [] }).name).toBe('Row 1 (order_id "A-1")');
});

test("the worst misses come first, in either direction, and page on in order", () => {
  const { rows } = worst();
  const misses = rows.map(({ actual, predicted }) => predicted[0] - actual);
  expect(misses).toEqual(misses.toSorted((a, b) => Math.abs(b) - Math.abs(a)));
  for (const { number, actual } of rows) expect(actual).toBe(table.columns[2].values[number - 1]);
  expect(worst({ from: 10, count: 5 }).rows).toEqual(rows.slice(10, 15));
});
