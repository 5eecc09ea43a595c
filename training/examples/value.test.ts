import { expect, test } from "vitest";
import { seededRandom } from "../../src/core/random.ts";
import { splitAt } from "../../src/learners/metatree/axis.ts";
import { gatherEvidence } from "../../src/learners/metatree/evidence.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { cutOf } from "../../src/learners/metatree/scan.ts";
import { randomClassTable } from "../../src/learners/testing/tables.ts";
import { allRows, subset } from "../../src/table/dataset.ts";
import { assembleTree } from "../../src/tree/assemble.ts";
import { leavesOfRows } from "../../src/tree/route.ts";
import { xorTask } from "../tasks/xor.ts";
import { heldOutValues } from "./value.ts";

const halves = (data) =>
  [0, 1].map((half) =>
    subset(
      data,
      allRows(data.rows).filter((row) => row % 2 === half),
    ),
  );

/** The value's definition, applied to a real tree one row at a time. */
function valueOfTree(tree, { features, rows, target }) {
  let total = 0;
  for (const [row, leaf] of leavesOfRows(tree, features, rows).entries()) {
    const { counts, rows: size } = tree.nodes[leaf];
    const label = target.labels[row];
    const errors = counts.map(
      (count, k) => ((count + 1 / counts.length) / (size + 1) - Number(k === label)) ** 2,
    );
    total +=
      0.75 * Number(counts[label] === Math.max(...counts)) + 0.25 * (1 - errors.reduce((a, b) => a + b));
  }
  return total / rows;
}

test("a candidate's first value is the held-out score of its stump", () => {
  const [train, heldOut] = halves(randomClassTable(1, { rows: 400, classes: 3, missingShare: 0.15 }));
  const evidence = gatherEvidence(rootNode(train, 3, 0));
  const values = heldOutValues(evidence, heldOut);
  let compared = 0;
  for (const [column, { scan, cuts }] of evidence.columns.entries()) {
    for (const [i, { index }] of cuts.entries()) {
      const stump = { split: splitAt(scan.axis, cutOf(scan, index)), children: [{}, {}] };
      const tree = assembleTree(stump, train, { learner: "stump", options: {} });
      const isTied = ({ counts }) => counts.filter((count) => count === Math.max(...counts)).length > 1;
      if (tree.nodes.slice(1).some(isTied)) continue;
      expect(values.cuts[column][i][0]).toBeCloseTo(valueOfTree(tree, heldOut), 10);
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(30);
});

test("finishing the sides gives an XOR's edge its worth", () => {
  const [train, heldOut] = halves(xorTask(seededRandom(1), { rows: 1000, columns: 4, level: 1, noise: 0 }));
  const { cuts, stop } = heldOutValues(gatherEvidence(rootNode(train, 2, 0)), heldOut);
  expect(Math.max(...cuts.flat().map(([, finished]) => finished))).toBeGreaterThan(0.97);
  expect(stop).toBeLessThan(0.9);
});
