import { expect, test } from "vitest";
import { seededRandom } from "../../src/core/random.ts";
import { scoreTree } from "../../src/evaluate/score.ts";
import { gatherEvidence } from "../../src/learners/metatree/evidence.ts";
import { rootNode } from "../../src/learners/metatree/node.ts";
import { splitAt } from "../../src/learners/metatree/scan.ts";
import { randomClassTable, randomNumberTable } from "../../src/learners/testing/tables.ts";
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

function eachStump(data, check) {
  const [train, heldOut] = halves(data);
  const evidence = gatherEvidence(rootNode(train, { depth: 1, seed: 0 }));
  const values = heldOutValues(evidence, train, heldOut);
  const treeOf = (draft) => assembleTree(draft, train, { learner: "stump", options: {} });
  for (const [column, { scan, cuts }] of evidence.columns.entries()) {
    for (const [i, { index }] of cuts.entries()) {
      const stump = treeOf({ split: splitAt(scan, index), children: [{}, {}] });
      check(values.cuts[column][i], stump, heldOut, treeOf({}));
    }
  }
}

test("at depth 1, a candidate's value is the held-out score of its stump", () => {
  expect.hasAssertions();
  eachStump(randomClassTable(1, { rows: 400, classes: 3, missingShare: 0.15 }), (value, stump, heldOut) => {
    const isTied = ({ counts }) => counts.filter((count) => count === Math.max(...counts)).length > 1;
    if (!stump.nodes.slice(1).some(isTied)) expect(value).toBeCloseTo(valueOfTree(stump, heldOut), 10);
  });
});

test("for a number, it is the share of the squared error that the stump saves", () => {
  expect.hasAssertions();
  eachStump(randomNumberTable(1, { rows: 400 }), (value, stump, heldOut, leaf) => {
    const [before, after] = [leaf, stump].map((tree) => scoreTree(tree, heldOut) ** 2);
    expect(value).toBeCloseTo((before - after) / (before + leaf.nodes[0].deviation ** 2), 10);
  });
});

test("the plan below gives an XOR's edge its worth", () => {
  const [train, heldOut] = halves(xorTask(seededRandom(1), { rows: 1000, columns: 4, level: 1, noise: 0 }));
  const { cuts, stop } = heldOutValues(
    gatherEvidence(rootNode(train, { depth: 2, seed: 0 })),
    train,
    heldOut,
  );
  expect(Math.max(...cuts.flat())).toBeGreaterThan(0.95);
  expect(stop).toBeLessThan(0.9);
});
