import { describe, expect, test, vi } from "vitest";
import { loadModel } from "#model";
import { ensembleValues, pollTrees } from "../tree/ensemble.ts";
import { loadEnsemble, saveTree } from "../tree/file.ts";
import { predictValues } from "../tree/outputs.ts";
import { awkwardData } from "../tree/test-trees.ts";
import { fitEnsemble } from "./ensemble.ts";
import { cart } from "./greedy/cart/cart.ts";
import { DEFAULT_FIT_OPTIONS } from "./learner.ts";
import { LEARNERS } from "./registry.ts";

const data = awkwardData("classification", 100);
const options = DEFAULT_FIT_OPTIONS;

describe.each(LEARNERS)("$id", (learner) => {
  test("votes by majority, and survives saving", async () => {
    const fitted = await fitEnsemble(learner, data, options, { trees: 5 }, { loadModel });
    const ensemble = loadEnsemble(saveTree(fitted));
    const ballots = ensemble.trees.map((tree) => predictValues(tree, data.features, data.rows));
    for (const [row, winner] of ensembleValues(fitted, data.features, data.rows).entries()) {
      const votesFor = (label: number) => ballots.filter((ballot) => ballot[row] === label).length;
      expect(votesFor(winner)).toBe(Math.max(...ballots.map((ballot) => votesFor(ballot[row]))));
    }
  });

  test("a smaller ensemble is the start of a larger one", async () => {
    const ofSize = (trees: number) => fitEnsemble(learner, data, options, { trees }, { loadModel });
    expect((await ofSize(4)).trees.slice(0, 2)).toEqual((await ofSize(2)).trees);
  });
});

test("each tree sees its own sample of the asked size", async () => {
  const { trees } = await fitEnsemble(cart, data, options, { trees: 100, rowShare: 0.4, columnShare: 1 / 3 });
  expect(new Set(trees.map((tree) => `${tree.nodes[0].rows} x ${tree.columns.length}`))).toEqual(
    new Set(["40 x 3"]),
  );
  expect(new Set(trees.map((tree) => `${tree.nodes[0].counts}`)).size).toBeGreaterThan(90);
  expect(new Set(trees.flatMap((tree) => tree.columns)).size).toBe(data.features.length);
});

test("a tie goes to the class that got there first", async () => {
  const tree = await cart.fit(data, { ...options, maxDepth: 0 });
  const voting = (label: number) => ({ ...tree, nodes: [{ rows: 1, prediction: tree.classes[label] }] });
  expect(pollTrees([2, 5, 5, 2].map(voting), data.features, 1).winners[0]).toBe(5);
});

test("regression trees are averaged", async () => {
  const numbers = awkwardData("regression", 100);
  const ensemble = await fitEnsemble(cart, numbers, options, { trees: 2 });
  const [first, second] = ensemble.trees.map((tree) => predictValues(tree, numbers.features, 100));
  expect(ensembleValues(ensemble, numbers.features, 100)).toEqual(
    first.map((value, row) => (value + second[row]) / 2),
  );
});

test("members are under way together and share one model, so that it can batch them", async () => {
  let [running, most] = [0, 0];
  const load = vi.fn(async () => ({}));
  const learner = {
    ...cart,
    async fit(sample, settings, context) {
      most = Math.max(most, ++running);
      await context.loadModel();
      running--;
      return cart.fit(sample, settings);
    },
  };
  await fitEnsemble(learner, data, options, { trees: 20 }, { loadModel: load });
  expect([most, load.mock.calls.length]).toEqual([20, 1]);
});

test.each([0, 101, 2.5])("%s trees are refused", async (trees) => {
  await expect(fitEnsemble(cart, data, options, { trees })).rejects.toThrow("from 1 to 100");
});

test("cancelling rejects", async () => {
  const signal = AbortSignal.abort(new Error("cancelled"));
  await expect(fitEnsemble(cart, data, options, {}, { signal })).rejects.toThrow("cancelled");
});
