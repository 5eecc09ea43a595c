import { describe, expect, test } from "vitest";
import { c45 } from "../../src/learners/greedy/c45/c45.ts";
import type { Tree } from "../../src/tree/tree.ts";
import { J48_RUNS, type J48Answer, savedAnswers } from "./runs.ts";
import { loadSet, type OracleSet, titleOf } from "./sets.ts";

/** One line of J48's printout: a branch, and the leaf at its end if there is one. */
interface Line {
  branch: string;
  value: number;
  label?: number;
  weight?: number;
  errors?: number;
}

const LINE = /^(\d+ x\d+ \S+) ([^:]+)(?:: (\d+) \(([\d.]+)(?:\/([\d.]+))?\))?$/;

/** Checks that C4.5 gives J48's saved trees for these sets: every test, threshold, label and leaf weight. */
export function j48Suite(sets: OracleSet[]): void {
  const answers = savedAnswers<J48Answer>("j48");
  for (const set of sets.filter(({ regression }) => !regression)) {
    describe(titleOf(set), () => {
      test.each(J48_RUNS)("C4.5 gives J48's tree: $name", async ({ name, options }) => {
        const tree = await c45.fit(loadSet(set), { maxDepth: "none", seed: 0, ...options });
        expect(linesOf(tree, 0, 0)).toEqual(answers[`${titleOf(set)}, ${name}`].flatMap(expectedLine));
      });
    });
  }
}

/**
 * J48 prints weights to two decimals, and thresholds to six, of which the last is loose because it takes
 * values a millionth apart as equal. A lone leaf has no branch, and so no line.
 */
function expectedLine(text: string): Line[] {
  if (text.startsWith("0 : ")) return [];
  const [, branch, value, label, weight, errors = 0] = LINE.exec(text) ?? [];
  const near = (printed: string | number, digits: number): number => expect.closeTo(Number(printed), digits);
  const leaf = label && { label: Number(label), weight: near(weight, 1.99), errors: near(errors, 1.99) };
  return [{ branch, value: near(value, 5.5), ...leaf }];
}

function linesOf(tree: Tree, node: number, depth: number): Line[] {
  const { split, children = [] } = tree.nodes[node];
  if (split?.kind !== "threshold" && split?.kind !== "category") return [];
  const column = tree.columns.findIndex(({ name }) => name === split.column);
  return children.flatMap((child, position) => {
    const [sign, value] =
      split.kind === "category" ? ["=", position] : [["<=", ">"][position], split.threshold];
    const line = { branch: `${depth} x${column} ${sign}`, value };
    if (tree.nodes[child].split) return [line, ...linesOf(tree, child, depth + 1)];
    const { prediction, rows, counts = [] } = tree.nodes[child];
    const label = tree.classes.indexOf(String(prediction));
    return [{ ...line, label, weight: rows, errors: rows - counts[label] }];
  });
}
