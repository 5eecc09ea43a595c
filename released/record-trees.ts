// npx tsx released/record-trees.ts BUILT_CHECKOUT > released/fixtures/COMMIT/trees.jsonl
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as library from "../src/index.ts";
import { digestTrees, trainingTables } from "./digests.ts";

const copse: typeof library = await import(pathToFileURL(resolve(process.argv[2], "lib/index.js")).href);
const learners = copse.LEARNERS.map(({ id }) => id);
for (const file of trainingTables())
  console.log(JSON.stringify({ file, ...(await digestTrees(copse, file, learners)) }));
