import { describe, expect, test } from "vitest";
import { readTable } from "../readers/read.ts";
import { cellText } from "../summary.ts";
import { filterOf, withFormulas } from "./derive.ts";

const table = await readTable(
  [
    "price,area,unit cost,Sepal.Length,soil,size,member,born,admitted,paid,opens",
    "200,4,1.5,5,clay,Low,yes,1980-02-29,2024-03-01,2024-01-01T02:00+09:00,09:30",
    "90,0,2,6,loam,High,no,1999-12-31,2000-01-02,2023-12-31T20:00+09:00,14:00",
    ",3,-1,7,,Medium,,,1969-12-31,,",
  ].join("\n"),
  { orders: { size: ["Low", "Medium", "High"] } },
);

function cellsOf(formula, others = {}) {
  const column = withFormulas(table, { result: formula, ...others }).columns[table.columns.length];
  return [0, 1, 2].map((row) => cellText(column, row) || "-").join(" ");
}

test.each([
  ["price / area", "50 - -"],
  ["price - area * 2 + 1", "193 91 -"],
  ["-area + 10 / 4 / 5", "-3.5 0.5 -2.5"],
  ["2 * -(area ^ 2)", "-32 0 -18"],
  ["`unit cost` * Sepal.Length", "7.5 12 -7"],
  ["PRICE ** 2", "40000 8100 -"],
  ["log(area) > 1.2", "true - false"],
  ["abs(`unit cost`) + log(`unit cost`) * 0", "1.5 2 -"],
  ["min(price, area, 2)", "2 0 -"],
  ["max(born, '1990-01-01')", "1990-01-01 1999-12-31 -"],
  ["(area > 1) + (area > 3) + member", "3 0 -"],
  ["not area > 1", "false true false"],
  ["area > 1 and not price > 100 or area = 0", "false true -"],
  ["price > 100 and area > 3", "true false false"],
  ["price > 100 OR area = 3", "true false true"],
  ["(price > 100) & !(area == 0)", "true false -"],
  ["area in (0, 3)", "false true true"],
  ["price not in [90]", "true false -"],
  ['soil = "CLAY"', "true false -"],
  ["'loam' != soil", "true false -"],
  ['soil in ("clay", "loam")', "true true -"],
  ['size >= "Medium"', "false true true"],
  ['size < "Low"', "false false false"],
  ["member and area > 0", "true false -"],
  ["member = true", "true false -"],
  ["is_missing(soil) or is_missing(price / area)", "false true true"],
  ["days_between(born, admitted)", "16072 2 -"],
  ['admitted - "2000-01-01"', "8826 1 -10958"],
  ['admitted >= "2000-01-02"', "true true false"],
  ["year(admitted) * 100 + month(admitted)", "202403 200001 196912"],
  ["weekday(admitted)", "5 7 3"],
  // On the file's own clock, and not in UTC, where the first is still in 2023.
  ["year(paid)", "2024 2023 -"],
  ['paid >= "2024-01-01"', "true false -"],
  ['opens < "12:00"', "true false -"],
])("%s", (formula, cells) => {
  expect(cellsOf(formula)).toBe(cells);
});

test("a formula may use another, in any order, and then carries all its inputs", () => {
  expect(cellsOf("big and area > 1", { big: "half > 50", half: "price / 2" })).toBe("true false -");
  const { columns } = withFormulas(table, { result: 'half > 1 and soil = "clay"', half: "price / 2" });
  expect(columns.at(-2).inputs.map(({ name, formula, levels }) => [name, formula ?? levels])).toEqual([
    ["price", undefined],
    ["half", "price / 2"],
    ["soil", ["clay"]],
  ]);
});

describe("a fault is named", () => {
  test.each([
    ["prize / area", /formula for "result".*no column named "prize"/],
    ["soil * 2", /"\*" needs a number, but "soil" holds labels/],
    ["year(price)", /year\(date\) needs a date, but "price" holds numbers/],
    ["born + 1", /"born" holds dates/],
    ['"unit cost" > 1', /backticks, not quotes/],
    ["unit cost > 1", /name with spaces in backticks/],
    ["price > 40,000", /without commas/],
    ['soil = "sand"', /no label "sand". It has "clay" and "loam"/],
    ['soil > "clay"', /have no order/],
    ["soil = size", /label in quotes/],
    ['born > "2024-02-30"', /needs a date like/],
    ["1 < area < 5", /Join two comparisons/],
    ["-area ^ 2", /which is meant/],
    ["area ^ 0.5", /whole number from 1 to 9/],
    ["price and area", /"and" needs a condition/],
    ["area * not member", /before "not"/],
    ["area in (price, 1)", /takes only numbers/],
    ["sqrt(area)", /no function "sqrt". There are log, abs/],
    ["log(area, 10)", /takes one value, not 2/],
    ["price /", /Expected expression after \/, after "price \/"/],
    ["(price", /Unclosed \(/],
    ["`price", /Unclosed `/],
    ["soil", /needs a condition/],
    ["1e999", /too large/],
    [" ", /empty/],
    ["result + 1", /refers to itself\./],
  ])("%s", (formula, message) => {
    expect(() => cellsOf(formula)).toThrow(message);
  });

  test("in a circle of formulas, or in a name", () => {
    expect(() => cellsOf("other", { other: "result" })).toThrow(/refers to itself, by way of "other"/);
    expect(() => withFormulas(table, { Price: "area" })).toThrow(/has a column of that name/);
  });

  test("in a filter", () => {
    expect(() => filterOf(table, "price")).toThrow(/^The filter cannot be used. It needs a condition/);
  });
});

test("a formula is refused past 2,000 characters or 32 levels, and a long sum is not deep", () => {
  expect(cellsOf(`area${"+0".repeat(998)}`)).toBe("4 0 3");
  expect(() => cellsOf(`area${"+0".repeat(999)}`)).toThrow(/limit of 2,000 characters/);
  for (const [before, after] of [
    ["(", ")"],
    ["abs(", ")"],
    ["-", ""],
    ["1*(", ")"],
  ]) {
    const nested = (levels) => `${before.repeat(levels)}area${after.repeat(levels)}`;
    expect(cellsOf(nested(32))).toBe("4 0 3");
    expect(() => cellsOf(nested(33))).toThrow(/limit of 32 levels/);
  }
  expect(() => cellsOf("(".repeat(2000))).toThrow(/Unclosed|nested too deeply/);
});

test.each([
  "constructor.constructor('globalThis.harmed = 1')()",
  "this",
  "toString(area)",
  "__proto__",
  "area[0]",
  "area ? 1 : 2",
  "area; area",
  "log(area)(1)",
  "area => 1",
])("%s is not code to run", (formula) => {
  expect(() => cellsOf(formula)).toThrow(/^The formula for "result" cannot be used/);
  expect(globalThis.harmed).toBeUndefined();
});
