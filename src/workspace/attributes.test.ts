import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../study/problem/settings.ts";
import { attributesFor, readOverrides, settingsIn } from "./attributes.ts";

const name = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom("a, b", " a", "[1]", "__proto__", "体重"));
const names = fc.array(name, { minLength: 1 });

test("any settings read back from their attributes", () => {
  const settings = fc.record(
    {
      target: name,
      task: fc.constantFrom("classification", "regression"),
      include: names,
      exclude: fc.array(name),
      splitBy: fc.record({ kind: fc.constantFrom("time", "group"), column: name }),
      depth: fc.oneof(fc.nat(30), fc.constantFrom("none", "auto")),
      seed: fc.integer(),
      testShare: fc.constantFrom(0, 0.3, 0.25),
      learners: fc.subarray(["metatree", "tao-oblique", "c45"]),
      options: fc.constant({ gosdt: { lambda: 1e-7 }, "tao-oblique": { leaves: "linear" } }),
      mergeLeaves: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(settings, (chosen) => {
      const all = { ...DEFAULT_SETTINGS, ...chosen };
      expect({ ...DEFAULT_SETTINGS, ...settingsIn(attributesFor(all)) }).toEqual(all);
    }),
    { seed: 1 },
  );
});

test("defaults are left out", () => {
  expect(attributesFor(DEFAULT_SETTINGS).size).toBe(0);
});

test("lists may be spaced as people write them", () => {
  const attributes = new Map(Object.entries({ learners: " cart, id3 cart", exclude: "Body Mass , Sex" }));
  expect(settingsIn(attributes)).toEqual({ learners: ["cart", "id3"], exclude: ["Body Mass", "Sex"] });
});

test.each([
  ["depth", "-1"],
  ["depth", ""],
  ["seed", "1.5"],
  ["test-share", "30"],
  ["task", "clustering"],
  ["options", "lambda=1"],
  ["exclude", "[1]"],
  ["read", "[]"],
  ["read", "{delimiter"],
])('%s="%s" is refused by name', (attribute, value) => {
  const attributes = new Map([[attribute, value]]);
  expect(() => [settingsIn(attributes), readOverrides(attributes)]).toThrow(
    `The "${attribute}" attribute takes`,
  );
});

test.each([
  { costs: "balanced" },
  { costs: { "late, unpaid": 5, ok: 2 }, positive: "ok" },
  { minRecall: 0.8, maxLeaves: 4, depth: 3 },
])("%j survives a trip through attributes", (settings) => {
  expect(settingsIn(attributesFor({ ...DEFAULT_SETTINGS, ...settings }))).toEqual(settings);
});
