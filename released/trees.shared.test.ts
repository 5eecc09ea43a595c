import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as copse from "../src/index.ts";
import { digestTrees } from "./digests.ts";

// All 246 tables take a quarter of an hour. COPSE_EVERY=1 runs them.
const every = Number(process.env.COPSE_EVERY ?? 12);
const recorded = readFileSync(new URL("fixtures/fda8950/trees.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .filter((_, index) => index % every === 0)
  .map((line) => JSON.parse(line));

const model = readFileSync(new URL("fixtures/fda8950/metatree.onnx", import.meta.url));

test.each(recorded)("every learner grows the released trees on $file", async ({ file, ...digests }) => {
  expect(await digestTrees(copse, file, Object.keys(digests), model)).toEqual(digests);
});
