import { expect, test } from "vitest";
import { formatCount, formatDate, formatExact, formatNumber, formatRate, formatShare } from "./format.ts";

test("an exact number keeps every digit", () => {
  const numbers = [0, -2.5, 1234567.0155, 1.25e-8, 1.3e308, 0.00001];
  expect(numbers.map(formatExact)).toEqual(["0", "-2.5", "1,234,567.0155", "1.25e-8", "1.3e308", "0.00001"]);
});

test("a measurement keeps its whole part and four digits", () => {
  expect([1 / 3, 123456.78, 9999.96, 1.23456e-9, -Infinity].map((value) => formatNumber(value))).toEqual([
    "0.3333",
    "123,457",
    "10,000",
    "1.235e-9",
    "-∞",
  ]);
});

test("counts are grouped, and fractions keep a tenth", () => {
  expect([999, 1234567, 1200.26].map(formatCount)).toEqual(["999", "1,234,567", "1,200.3"]);
});

test("only all is 100%, and only none is 0%", () => {
  expect([0, 0.0001, 0.9999, 1].map((share) => formatShare(share))).toEqual(["0%", "1%", "99%", "100%"]);
});

test.each(["2020-03-01", "1899-12-31 09:00", "2020-03-01 00:00:05", "2020-03-01 10:30:00.250"])(
  "%s prints as it was written",
  (text) => expect(formatDate(Date.parse(`${text.replace(" ", "T")}Z`))).toBe(text),
);

test("a small rate keeps the decimals that tell it from none", () => {
  const rates = [0, 0.00001, 0.0004, 0.0017, 0.052, 0.0996, 0.123, 0.999, 1];
  expect(rates.map(formatRate).join(" ")).toBe("0% 0.01% 0.04% 0.2% 5.2% 10% 12% 99% 100%");
});
