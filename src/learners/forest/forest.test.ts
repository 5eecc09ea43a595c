import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { mean } from "../../evaluate/metrics.ts";
import { askForest } from "./forest.ts";

/** Three uniform columns, of `values` steps each if that is given. */
function rowsOf(rows, targetOf, seed, values) {
  const random = seededRandom(seed);
  const draw = () => (values ? Math.floor(values * random()) : random());
  const features = ["a", "b", "c"].map((name) => ({
    schema: { name, type: "number" },
    values: Float64Array.from({ length: rows }, draw),
  }));
  const answers = Array.from({ length: rows }, (_, row) =>
    targetOf(features[0].values[row], features[1].values[row], random()),
  );
  const schema = { name: "y", type: "number" };
  const target =
    typeof answers[0] === "boolean"
      ? { task: "classification", schema, classes: ["no", "yes"], labels: Int32Array.from(answers) }
      : { task: "regression", schema, values: Float64Array.from(answers) };
  return { rows, features, target };
}

const rightShare = (outputs, { target }) =>
  mean(outputs.map(([no, yes], row) => +(+(yes > no) === target.labels[row])));

test("it follows a diagonal, and the same seed gives the same forest", async () => {
  const [train, fresh] = [0, 1].map((seed) => rowsOf(300, (a, b) => a + b > 1, seed));
  const outputs = await askForest(train, fresh, 0, {});
  expect(rightShare(outputs, fresh)).toBeGreaterThan(0.92);
  expect(await askForest(train, fresh, 0, {})).toEqual(outputs);
});

test("it knows noise by heart, but not out of bag", async () => {
  const train = rowsOf(300, (_a, _b, luck) => luck < 0.5, 0);
  expect(rightShare(await askForest(train, train, 0, {}), train)).toBeGreaterThan(0.99);
  expect(rightShare(await askForest(train, undefined, 0, {}), train)).toBeLessThan(0.6);
});

test("rows that are alike get their class's rate, by weight", async () => {
  const train = rowsOf(400, (_a, _b, luck) => luck < 0.2, 0, 1);
  const { labels } = train.target;
  train.target.weights = Float64Array.from(labels, (label) => 1 + 2 * label);
  const rate = mean([...labels]);
  const [shares] = await askForest(train, train, 0, {});
  expect(shares[1]).toBeCloseTo((3 * rate) / (1 + 2 * rate), 2);
});

test("a number is predicted in its own units", async () => {
  const [train, fresh] = [0, 1].map((seed) => rowsOf(300, (a, b) => 1e6 * (a + b), seed));
  const outputs = await askForest(train, fresh, 0, {});
  expect(mean(outputs.map(([value], row) => Math.abs(value - fresh.target.values[row])))).toBeLessThan(5e4);
});

test("it tells levels apart in any order, and missing values from the rest", async () => {
  const [train, fresh] = [0, 1].map((seed) => {
    const data = rowsOf(300, (a, b) => a % 2 === 0 && b !== 3, seed, 8);
    const [a, b] = data.features;
    a.schema = { name: "a", type: "category", levels: [..."abcdefgh"] };
    b.values = b.values.map((value) => (value === 3 ? Number.NaN : value));
    return data;
  });
  expect(rightShare(await askForest(train, fresh, 0, {}), fresh)).toBeGreaterThan(0.98);
});

test("it can be stopped", async () => {
  const train = rowsOf(50, (a) => a > 0.5, 0);
  await expect(
    askForest(train, train, 0, { signal: AbortSignal.abort(new Error("Enough.")) }),
  ).rejects.toThrow("Enough.");
});
