import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_FOLDER } from "../bench/data-folder.ts";
import type * as library from "../src/index.ts";

const FOLDER = join(DATA_FOLDER, "train");
/** Tuning takes dozens of fits, so only tables of up to this many cells are tuned. */
const MOST_CELLS_TUNED = 4000;
/** Where a cut lies in its empty stretch is no promise. The counts below it show that it parts the rows alike. */
const CUTS = ["threshold", "rounded", "fill"];

export const trainingTables = (): string[] => readdirSync(FOLDER).sort();

/** For each learner, a digest of the trees that this build of Copse grows on one of the public tables. */
export async function digestTrees(
  copse: Pick<typeof library, "fit" | "readTable">,
  file: string,
  learners: string[],
  /** The network that MetaTree is to run, if not the build's own. */
  model?: Uint8Array,
  types?: library.ReadOptions["types"],
): Promise<Record<string, string>> {
  const table = await copse.readTable(readFileSync(join(FOLDER, file)), { types });
  const depths = [2, 4, ...(table.rows * table.columns.length <= MOST_CELLS_TUNED ? ["auto" as const] : [])];
  const digests: Record<string, string> = {};
  for (const learner of learners) {
    const hash = createHash("sha256");
    for (const maxDepth of depths) {
      const options = { learner, target: "target", task: "classification", maxDepth, budget: 20 } as const;
      const { nodes, report } = await copse.fit(table, { ...options, model });
      hash.update(
        JSON.stringify([nodes, report?.chosen], (key, value) => (CUTS.includes(key) ? undefined : value)),
      );
    }
    digests[learner] = hash.digest("hex").slice(0, 8);
  }
  return digests;
}
