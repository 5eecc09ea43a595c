import fc from "fast-check";
import { expect, test } from "vitest";
import { describeSetAside, leavesChange, targetChange } from "./changes.ts";
import { DEFAULT_SETTINGS, problemOf } from "./settings.ts";

const NAMES = ["a", "b", "c", "constructor"];
const aimAt = (settings, target) => ({ ...settings, ...targetChange(settings, target) });

test("any walk over other targets and back gives the problem that it started from", () => {
  const other = fc.constantFrom(...NAMES.slice(1));
  const choices = fc.record(
    {
      exclude: fc.uniqueArray(other),
      splitBy: fc.record({ kind: fc.constant("time"), column: other }),
      weight: other,
      task: fc.constant("classification"),
      costs: fc.constant({ yes: 5 }),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(choices, fc.array(other), (chosen, targets) => {
      const start = { ...DEFAULT_SETTINGS, target: "a", ...chosen };
      let settings = start;
      for (const target of targets) {
        settings = aimAt(settings, target);
        expect(settings).toMatchObject({ target, task: undefined, costs: undefined });
        // A role gives way only while its own column is the target, and the user is told.
        expect(settings.splitBy).toEqual(chosen.splitBy?.column === target ? undefined : chosen.splitBy);
        expect(settings.weight).toBe(chosen.weight === target ? undefined : chosen.weight);
        expect(describeSetAside(settings) !== undefined).toBe(
          [chosen.weight, chosen.splitBy?.column].includes(target),
        );
      }
      expect(problemOf(aimAt(settings, "a"))).toEqual(problemOf(start));
    }),
    { seed: 1 },
  );
});

test("a role that an earlier release set aside under the former target comes back with it", () => {
  const stored = { target: "b", setAside: [["a", { weight: "b", goal: "accuracy" }]] };
  expect(aimAt(stored, "a")).toMatchObject({ weight: "b", goal: "accuracy" });
});

test.each([2, 3, "none", "auto"])("a depth of %s outlasts any limit on leaves", (depth) => {
  const limited = (settings, ...args) => ({ ...settings, ...leavesChange(settings, ...args) });
  const start = { ...DEFAULT_SETTINGS, depth };
  expect(limited(start, 6).depth).toBe(depth === 2 ? "none" : depth);
  expect(limited(start, 6, true).depth).toBe("none");
  for (const liftsAny of [false, true])
    expect(limited(limited(limited(start, 1, liftsAny), 12, liftsAny))).toMatchObject({
      depth,
      maxLeaves: undefined,
    });
});
