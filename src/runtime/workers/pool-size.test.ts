import { expect, test } from "vitest";
import { poolSize } from "./pool-size.ts";

test("the pool shrinks as the table grows, down to the one worker that owns it", () => {
  const rows = [1000, 100_000, 130_000, 200_000, 1_000_000];
  expect(rows.map((count) => poolSize(20 * count, 16))).toEqual([4, 4, 3, 2, 1]);
});

test("there are never more workers than cores", () => {
  expect(poolSize(100, 2)).toBe(2);
});
