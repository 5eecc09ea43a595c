import { expect, test } from "vitest";
import { typedFeature } from "./typed-row.ts";

test.each([
  ["number", " 2.5e3 ", 2500],
  ["number", "-Infinity", -Infinity],
  ["number", "", Number.NaN],
  ["number", "tall", undefined],
  ["number", "1,5", 1.5],
  ["number", "$1,500", 1500],
  ["date", "2024-03-31", Date.UTC(2024, 2, 31)],
  ["date", "2024-03-31 06:30", Date.UTC(2024, 2, 31, 6, 30)],
  ["date", "2024-03-31T06:30:15.250Z", Date.UTC(2024, 2, 31, 6, 30, 15, 250)],
  ["date", "2023-02-30", undefined],
  ["date", "3/4/2024", undefined],
])("as a %s, %j is %d", (type, text, value) => {
  expect(typedFeature({ name: "x", type }, text)?.values[0]).toBe(value);
});

test("a column written with decimal commas takes them", () => {
  expect(typedFeature({ name: "x", type: "number", decimal: "," }, "1,5")?.values[0]).toBe(1.5);
});

test("a category takes a level that it has never had", () => {
  const feature = typedFeature({ name: "soil", type: "category", levels: ["clay"] }, " peat ");
  expect(feature?.schema.levels?.[feature.values[0]]).toBe("peat");
});

test("a typed code is missing, as it was in the file", () => {
  const { values } = typedFeature({ name: "temp", type: "number", missingCodes: [-999] }, "-999");
  expect(values[0]).toBeNaN();
});
