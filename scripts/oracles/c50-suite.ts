import { describe, expect, test } from "vitest";
import { c50 } from "../../src/learners/greedy/c50/c50.ts";
import type { Dataset } from "../../src/table/dataset.ts";
import type { Tree } from "../../src/tree/tree.ts";
import type { C50Node } from "./c50-answer.ts";
import { C50_RUNS, savedAnswers } from "./runs.ts";
import { loadSet, type OracleSet, titleOf } from "./sets.ts";

/**
 * Every node at which a tree is known to leave R's. Any other difference fails. All lie among a few dozen rows, some
 * of them fractions of rows with missing values, and none is a tie.
 */
const DEPARTURES: Record<string, string[]> = {
  // R keeps a subtree that is pruned here.
  "train/anneal_orig, defaults": ["depth 6, 39 rows"],
  "cars.json: Origin, harder pruning, none global": ["depth 4, 28 rows"],
  // R joins a leaf of two rows, 1 to 1.18, to a sibling of its lighter class.
  "penguins.json: Species, harder pruning, none global": ["depth 2, 63 rows"],
  // R drops a branch that holds 0.04 of a row.
  "train/eucalyptus, harder pruning, none global": ["depth 3, 20 rows"],
};

/** Checks that C5.0 gives R's saved trees for these sets: every test, threshold and class weight. */
export function c50Suite(sets: OracleSet[]): void {
  const answers = savedAnswers<C50Node>("c50");
  for (const set of sets.filter(({ regression }) => !regression)) {
    describe(titleOf(set), () => {
      test.each(C50_RUNS)("C5.0 gives R's tree: $name", async ({ name, options }) => {
        const key = `${titleOf(set)}, ${name}`;
        const data = loadSet(set);
        const tree = await c50.fit(data, { maxDepth: "none", seed: 0, ...options });
        expect(departures(tree, 0, answers[key], data, 0)).toEqual(DEPARTURES[key] ?? []);
      });
    });
  }
}

function departures(tree: Tree, node: number, theirs: C50Node, data: Dataset, depth: number): string[] {
  const [, column, cut, ...theirChildren] = theirs;
  const { split, children = [], rows } = tree.nodes[node];
  const unmatched = new Set(children);
  const matches = theirChildren.flatMap(([counts]) => {
    const match = [...unmatched].find((child) => areClose(tree.nodes[child].counts ?? [], counts));
    return match !== undefined && unmatched.delete(match) ? [match] : [];
  });
  const feature = column === undefined ? undefined : data.features[column];
  const isSame =
    unmatched.size === 0 &&
    matches.length === theirChildren.length &&
    (split?.kind === "oblique" ? undefined : split?.column) === feature?.schema.name &&
    (split?.kind !== "threshold" || isSameCut(split.threshold, Number(cut), feature?.values ?? []));
  if (!isSame) return [`depth ${depth}, ${Math.round(rows)} rows`];
  return matches.flatMap((child, i) => departures(tree, child, theirChildren[i], data, depth + 1));
}

/** R adds up fractions of rows in single precision, and prints six digits. */
function areClose(ours: number[], theirs: number[]): boolean {
  return ours.every((count, label) => Math.abs(count - theirs[label]) < 1e-3 + 1e-5 * count);
}

/**
 * Both programs move a cut down to the largest value that does not pass the middle of its gap. Where a value is
 * that very middle, single precision may put it just above, and R then takes the value before.
 */
function isSameCut(ours: number, theirs: number, values: Iterable<number>): boolean {
  const before = [...values].reduce(
    (most, value) => (value < ours ? Math.max(most, value) : most),
    -Infinity,
  );
  return [ours, before].some((cut) => Math.fround(cut) === Math.fround(theirs));
}
