import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DATA_FOLDER } from "../bench/data-folder.ts";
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
  // Ordered labels and times were once split as labels in no order.
  const { columns } = await copse.readTable(readFileSync(join(DATA_FOLDER, "train", file)));
  const types = columns.flatMap(({ name, ordered, clock }) => (ordered || clock ? [[name, "category"]] : []));
  expect(await digestTrees(copse, file, Object.keys(digests), model, types)).toEqual(digests);
});
