import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS, problemOf } from "../study/problem/settings.ts";
import { targetChange } from "./settings.ts";

const NAMES = ["a", "b", "c", "constructor"];
const aimAt = (settings, target) => ({ ...settings, ...targetChange(settings, target) });

test("a change of target and back gives the problem that it started from", () => {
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
    fc.property(choices, other, (chosen, target) => {
      const settings = { ...DEFAULT_SETTINGS, target: "a", ...chosen };
      const away = aimAt(settings, target);
      expect(away).toMatchObject({ target, task: undefined, costs: undefined });
      expect([away.splitBy?.column, away.weight]).not.toContain(target);
      expect(problemOf(aimAt(away, "a"))).toEqual(problemOf(settings));
    }),
    { seed: 1 },
  );
});
