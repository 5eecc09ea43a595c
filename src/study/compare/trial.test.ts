import { afterEach, expect, test, vi } from "vitest";
import { BASELINE } from "../../learners/baseline.ts";
import { runTrial } from "./trial.ts";

const GUESSING = { learner: BASELINE, options: { maxDepth: 2, seed: 0 } };

function dataOf(labels) {
  const schema = { name: "x", type: "number" };
  return {
    rows: labels.length,
    features: [{ schema, values: Float64Array.from(labels.keys()) }],
    target: { task: "classification", schema, classes: ["a", "b"], labels: Int32Array.from(labels) },
  };
}

afterEach(() => vi.restoreAllMocks());

test("scores the tree on both sides, and gives null without test rows", async () => {
  const train = dataOf([1, 1, 1, 0]);
  const trial = await runTrial(GUESSING, { train, test: dataOf([0, 1]) });
  expect(trial).toMatchObject({ learner: "baseline", trainScore: 0.75, testScore: 0.5, leaves: 1, depth: 0 });
  expect((await runTrial(GUESSING, { train, test: dataOf([]) })).testScore).toBeNull();
});

test("each learner is charged for the shared sort, and none for loading the model", async () => {
  let clock = 0;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const train = dataOf([0, 1]);
  const { values } = train.features[0];
  let sorted = false;
  Object.defineProperty(train.features[0], "values", {
    get() {
      if (!sorted) clock += 7;
      sorted = true;
      return values;
    },
  });
  const loadModel = async () => (clock += 1000);
  const guess = BASELINE.fit;
  vi.spyOn(BASELINE, "fit").mockImplementation(async (data, options, context) => {
    await context.loadModel();
    clock += 20;
    return guess(data, options);
  });
  expect((await runTrial(GUESSING, { train }, { loadModel })).ms).toBe(27);
  expect((await runTrial(GUESSING, { train }, { loadModel })).ms).toBe(27);
});
