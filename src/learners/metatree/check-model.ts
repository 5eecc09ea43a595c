import { InputError } from "../../core/input-error.ts";
import type { Dataset } from "../../table/dataset.ts";
import { metatree } from "./metatree.ts";
import type { SplitModel } from "./model.ts";

const classes = ["low", "high"];

const TRIAL_TABLE: Dataset = {
  rows: 6,
  features: [{ schema: { name: "x", type: "number" }, values: Float64Array.of(1, 2, 3, 4, 5, 6) }],
  target: {
    task: "classification",
    schema: { name: "y", type: "category", levels: classes },
    classes,
    labels: Int32Array.of(0, 0, 0, 1, 1, 1),
  },
};

/** Has a network split a tiny table, so that a wrong one is refused before it replaces one that works. */
export async function checkModel(model: SplitModel): Promise<void> {
  try {
    await metatree.fit(TRIAL_TABLE, { maxDepth: 1, seed: 0 }, { loadModel: async () => model });
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `"${model.name}" has a MetaTree model's inputs, but could not run on them. Export it again with this ` +
        `version of Copse. (${cause instanceof Error ? cause.message : cause})`,
      { cause },
    );
  }
}
