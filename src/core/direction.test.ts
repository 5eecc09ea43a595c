import { expect, test } from "vitest";
import { inOrder, isolate } from "./direction.ts";

// Each sentence has «» where its isolates belong.
test.each([
  "height ≤ -5",
  "«גיל» ≤ -5",
  "-20.5 < «הכנסה נטו» ≤ -5 (or missing)",
  "«العمر» > -3",
  "0.5 × «גיל» − 2 × [«עיר» is «תל אביב»] ≤ -1",
  "«עיר» is one of «חיפה», «תל-אביב» and 3 more",
  "«חיפה», «עכו» +3",
  "then «תוצאה» is «כן» (12 rows, 95% «כן»)",
  "Rules for «תוצאה». 12 in all",
  "«רמה 2» ≤ 7",
  "«גיל (שנים)» > -1",
  "«מדד BMI גבוה» ≤ -2",
  '«מחיר בש"ח» ≤ -2',
  'Columns "«מחיר בש"ח»", "age" and "«עיר, or town»": 3 cells',
  "«מקבל…» ≤ -2",
  "--costs '«כן»=5,«לא»=1'",
  'if row["«גיל»"] <= -5:',
  "WHEN \"«גיל»\" <= -5 THEN '«כן»'",
])("only the user's words are isolated in: %s", (marked) => {
  const expected = marked.replaceAll("«", "\u2068").replaceAll("»", "\u2069");
  expect(inOrder(marked.replace(/[«»]/g, ""))).toBe(expected);
  expect(inOrder(expected)).toBe(expected);
});

test("an override in a cell reverses nothing", () => {
  expect(inOrder("a\u202eb ≤ -5")).toBe("ab ≤ -5");
});

test("a whole name sets its own direction", () => {
  expect([isolate("מקבל, or not…"), isolate("age")]).toEqual(["\u2068מקבל, or not…\u2069", "age"]);
});
