import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { randomIndex, seededRandom } from "../core/random.ts";
import { kernels } from "./kernels/compiled.ts";
import * as sources from "./kernels/index.ts";
import { argsort } from "./orders.ts";

function slowArgsort(values) {
  const compare = (a, b) => Number.isNaN(a) - Number.isNaN(b) || (a > b) - (a < b);
  return [...values.keys()].sort((a, b) => compare(values[a], values[b]));
}

const EDGES = [
  0,
  -0,
  Number.NaN,
  Infinity,
  -Infinity,
  5e-324,
  -5e-324,
  1e-60,
  -1e-60,
  1e300,
  -1e300,
  2e300,
  1,
];

test("matches a stable comparison sort on any doubles", () => {
  const cells = fc.array(fc.oneof(fc.double(), fc.constantFrom(...EDGES)), { maxLength: 600, size: "max" });
  const property = fc.property(cells, (list) => {
    const values = Float64Array.from(list);
    for (const each of [sources, kernels]) expect([...each.argsort(values)]).toEqual(slowArgsort(values));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ["spread out", (random) => random() - 0.5],
  ["small whole numbers", (random) => randomIndex(random, 7) - 3],
  ["tied decimals", (random) => randomIndex(random, 7) / 10],
  [
    "apart only in their last bits",
    (random) => (random() < 0.5 ? -1 : 1) * (1 + randomIndex(random, 5000) * 2 ** -52),
  ],
  ["too small for single precision", (random) => (random() - 0.5) * 1e-200],
  ["at the edges", (random) => EDGES[randomIndex(random, EDGES.length)]],
])("sorts thousands of values that are %s", (_, draw) => {
  const random = seededRandom(0);
  // A view that starts inside its buffer, and has an odd length.
  const values = Float64Array.from({ length: 5002 }, () => draw(random)).subarray(1);
  for (const each of [sources, kernels]) expect([...each.argsort(values)]).toEqual(slowArgsort(values));
});

test.each([
  ["spread out", (random) => random() - 0.5],
  ["alike in their leading bits", (random) => 1 + random() / 8],
  ["mostly alike in single precision", (random) => (random() < 0.1 ? random() : 1 + random() * 2 ** -30)],
])("sorts a column too long for the cache whose values are %s", (_, draw) => {
  const random = seededRandom(0);
  for (const length of [150_000, 150_001]) {
    const values = Float64Array.from({ length }, () => draw(random));
    const expected = slowArgsort(values);
    for (const each of [sources, kernels]) {
      expect(each.argsort(values).findIndex((row, i) => row !== expected[i])).toBe(-1);
    }
  }
});

test("there is a break wherever a finite threshold can part two neighbours", () => {
  const values = Float64Array.from([...EDGES, ...EDGES, -Number.MAX_VALUE, Number.MAX_VALUE]);
  const order = argsort(values);
  const known = values.length - 2;
  const parts = (i) =>
    i > 0 && values[order[i - 1]] < values[order[i]] && values[order[i]] > -Number.MAX_VALUE;
  const expected = [...Array.from({ length: known }, (_, i) => Number(parts(i))), 1];
  for (const each of [sources, kernels])
    expect([...each.breaksAlong(order, values, known)]).toEqual(expected);
});

test("a filtered order is the order of the rows that are kept", () => {
  const random = seededRandom(0);
  const values = Float64Array.from({ length: 5000 }, () => randomIndex(random, 900));
  const kept = [...values.keys()].filter(() => random() < 0.4);
  const positions = Int32Array.from(values.keys(), (row) => kept.indexOf(row));
  for (const each of [sources, kernels]) {
    expect([...each.filterOrder(argsort(values), positions, kept.length)]).toEqual(
      slowArgsort(kept.map((row) => values[row])),
    );
  }
});

test("a long column is still sorted where WebAssembly is blocked", async () => {
  vi.resetModules();
  const blocked = vi.fn(() => {
    throw new Error("Refused by the Content-Security-Policy.");
  });
  vi.stubGlobal("WebAssembly", {
    Module: class {
      constructor() {
        blocked();
      }
    },
  });
  const values = Float64Array.from({ length: 60_000 }, seededRandom(0));
  const orders = await import("./orders.ts");
  const order = orders.argsort(values);
  vi.unstubAllGlobals();
  expect(blocked).toHaveBeenCalled();
  expect([...order]).toEqual(slowArgsort(values));
});
