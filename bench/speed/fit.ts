import type { FitOptions } from "../../src/learners/learner.ts";
import { findLearner } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import type { ClassTarget, Dataset } from "../../src/table/dataset.ts";
import { leafCount } from "../../src/tree/shape.ts";
import { readSet } from "../data-folder.ts";
import type { Measurement, Task } from "./case.ts";
import { generate, unsorted } from "./data.ts";
import { measureTask } from "./measure.ts";

export interface FitInput {
  learner: string;
  /** The name of a public set, or the size of a generated one. */
  data: string | [rows: number, columns: number, classCount?: number];
  options: Omit<FitOptions, "seed"> & Pick<FitOptions, "maxDepth">;
}

/** Times one of Copse's learners, sorting included. */
export function measureFit(input: FitInput, repeats?: number): Promise<Measurement> {
  return measureTask(import.meta.url, "fit", input, repeats);
}

export async function dataOf(source: FitInput["data"]): Promise<Dataset<ClassTarget>> {
  return typeof source === "string" ? readSet(source, "classification") : generate(...source);
}

export const fit: Task<FitInput> = async ({ learner, data: source, options }) => {
  const data = await dataOf(source);
  await findLearner(learner).load();
  if (findLearner(learner).needsModel) await loadModel();
  return async () => {
    const tree = await findLearner(learner).fit(unsorted(data), { seed: 0, ...options }, { loadModel });
    return `${leafCount(tree)} leaves`;
  };
};
