import { InputError, messageOf } from "../../core/input-error.ts";
import { seededRandom } from "../../core/random.ts";
import type { Dataset } from "../../table/dataset.ts";
import { metatree } from "./metatree.ts";
import type { SplitModel } from "./model.ts";

/** Has a network choose the root's split of a generated table, whose first column hints at the class. */
export async function splitTrialTable(model: SplitModel, rows: number, columns: number): Promise<void> {
  const random = seededRandom(0);
  const features = Array.from({ length: columns }, (_, column) => ({
    schema: { name: `x${column}`, type: "number" as const },
    values: Float64Array.from({ length: rows }, random),
  }));
  const labels = Int32Array.from(features[0].values, (value) => Number(value > random()));
  const classes = ["no", "yes"];
  const schema = { name: "class", type: "category" as const, levels: classes };
  const data: Dataset = { rows, features, target: { task: "classification", schema, classes, labels } };
  await metatree.fit(data, { maxDepth: 1, seed: 0 }, { loadModel: async () => model });
}

/** Has a network split a tiny table, so that a wrong one is refused before it replaces one that works. */
export async function checkModel(model: SplitModel): Promise<void> {
  try {
    await splitTrialTable(model, 6, 1);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `"${model.name}" has a MetaTree model's inputs, but could not run on them. Export it again with this ` +
        `version of Copse. (${messageOf(cause)})`,
      { cause },
    );
  }
}
