import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { loadModel } from "../../../runtime/model/node.ts";
import { leafCount } from "../../../tree/shape.ts";
import { LEARNERS } from "../../registry.ts";
import { classTable } from "../../testing/tables.ts";
import { validationFolds } from "./validation.ts";

const FIVE = { count: 5, seed: 0 };

function numbered(rows) {
  const id = Array.from({ length: rows }, (_, row) => row);
  return classTable(
    { id },
    id.map((row) => Number(row % 10 === 0)),
  );
}

test("each row is held out once, and a rare class is spread evenly", () => {
  const folds = validationFolds(numbered(100), FIVE).folds.map((fold) => fold());
  const ids = (data) => [...data.features[0].values];
  expect(new Set(folds.flatMap(({ test }) => ids(test))).size).toBe(100);
  for (const { train, test } of folds) {
    expect([train.rows, new Set([...ids(train), ...ids(test)]).size]).toEqual([80, 100]);
    expect(test.target.labels.filter(Boolean)).toHaveLength(2);
  }
});

test.each([
  [1, 0],
  [3, 3],
  [10_000, 5],
  [50_000, 1],
])("%i rows get %i of 5 folds", (rows, folds) => {
  expect(validationFolds(numbered(rows), FIVE).folds).toHaveLength(folds);
});

/** Each patient has ten like rows and a label by lot. Learning them by heart pays only if patients are split up. */
function patients(kind) {
  const random = seededRandom(5);
  const people = Array.from({ length: 40 }, () => [random(), random(), Number(random() < 0.35)]);
  const visits = people.flatMap((person) => Array(10).fill(person));
  const column = (index) => visits.map((visit) => visit[index]);
  const values = Float64Array.from(visits.keys(), (row) => Math.floor(row / 10));
  const data = classTable({ x: column(0), y: column(1) }, column(2));
  return { ...data, splitBy: kind && { kind, column: "patient", values } };
}

test.each(LEARNERS.filter(({ exact }) => !exact))("$id tunes on the user's split", async (learner) => {
  const leavesBy = async (kind) =>
    leafCount(await learner.fit(patients(kind), { maxDepth: "auto", seed: 0 }, { loadModel }));
  const atRandom = await leavesBy(undefined);
  expect(await leavesBy("group")).toBeLessThan(atRandom);
  expect(await leavesBy("time")).toBeLessThan(atRandom);
});

test.each(LEARNERS.filter(({ exact }) => !exact))(
  "$id says so when one group leaves no folds",
  async (learner) => {
    const data = {
      ...numbered(40),
      splitBy: { kind: "group", column: "site", values: new Float64Array(40) },
    };
    const { report } = await learner.fit(data, { maxDepth: "auto", seed: 0 }, { loadModel });
    expect(report.warnings).toEqual([
      'The training rows have one value of "site", so tuning split them at random.',
    ]);
  },
);
