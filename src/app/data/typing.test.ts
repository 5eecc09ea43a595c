import { expect, test } from "vitest";
import { bothOf, conditionOn } from "../../study/problem/conditions.ts";
import { completionsAt } from "../../table/formula/completions.ts";

const NAMES = ["Sale price", "area", "price_2", "minutes"];

test.each([
  ["pri| / area", ["price_2| / area", "`Sale price`| / area"]],
  ["`sale p| / area", ["`Sale price`| / area"]],
  ["1 + mi|", ["1 + minutes|", "1 + min(|", "1 + is_missing(|"]],
  ["area|", []],
  ['area = "pri|"', []],
  ["area > 2|", []],
  ["area in|", []],
])("%s is completed", (typed, wanted) => {
  const offers = completionsAt(typed.replace("|", ""), typed.indexOf("|"), NAMES);
  expect(offers.map(({ text, caret }) => `${text.slice(0, caret)}|${text.slice(caret)}`)).toEqual(wanted);
});

test.each([
  [{ name: "Sale price", type: "number" }, { from: "5", to: "9" }, "`Sale price` >= 5 and `Sale price` <= 9"],
  [{ name: "sold", type: "date" }, { to: "2024-02-29" }, 'sold < "2024-03-01"'],
  [{ name: "in", type: "category" }, { labels: ['6"', "a\\b"] }, '`in` in ("6\\"", "a\\\\b")'],
])("the filter's controls write a condition on %j", (column, choice, condition) => {
  expect(conditionOn(column, choice)).toBe(condition);
});

test("a condition that is added binds to all that was there", () => {
  expect(bothOf("a > 1 or b > 1", "c > 1")).toBe("(a > 1 or b > 1) and c > 1");
});
