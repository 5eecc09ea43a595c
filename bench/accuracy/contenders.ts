import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { FitContext, FitOptions } from "../../src/learners/learner.ts";
import { growGuided } from "../../src/learners/metatree/grow.ts";
import type { Guide } from "../../src/learners/metatree/guide.ts";
import { tame } from "../../src/learners/metatree/wild-values.ts";
import { findLearner, LEARNERS } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { packagePath } from "../../src/runtime/model/package-path.ts";
import type { ClassTarget, Dataset, Target } from "../../src/table/dataset.ts";
import { assembleTree } from "../../src/tree/assemble.ts";
import type { Tree } from "../../src/tree/tree.ts";
import { RULES } from "./rules/guide.ts";

export type Classified = Dataset<ClassTarget>;

export interface Contender<T extends Target = ClassTarget> {
  label: string;
  /** Which colour and marker it has in charts. */
  style?: number;
  fit(data: Dataset<T>, depth: number, context?: FitContext): Promise<Tree>;
}

export function contender(id: string, options: Partial<FitOptions> = {}): Contender<Target> {
  const learner = findLearner(id);
  return {
    label: learner.label,
    style: LEARNERS.indexOf(learner),
    fit: (data, maxDepth, context) =>
      learner.fit(data, { ...options, maxDepth, seed: 0 }, { ...context, loadModel }),
  };
}

/** The learners that the paper compares. GOSDT stops at depth 2. */
export function paperContenders(depth: number): Contender[] {
  return ["metatree", ...(depth <= 2 ? ["gosdt"] : []), "cart", "id3", "c45"].map((id) => contender(id));
}

/** MetaTree with another network. */
export function withModel(path: string): Contender<Target> {
  const model = loadModel(path);
  return {
    label: basename(path, ".onnx"),
    fit: (data, maxDepth, context) =>
      findLearner("metatree").fit(data, { maxDepth, seed: 0 }, { ...context, loadModel: () => model }),
  };
}

/** The paths of the committed side models whose names start so. */
export function modelsNamed(prefix: string): string[] {
  const folder = packagePath("bench/accuracy/models");
  return readdirSync(folder)
    .filter((file) => file.startsWith(prefix))
    .sort()
    .map((file) => join(folder, file));
}

/** The same search, with its choices made by `guide`. */
export function guidedBy(label: string, guide: Guide): Contender<Target> {
  return {
    label,
    async fit(data, depth) {
      const root = await growGuided(tame(data).data, { depth, seed: 0 }, guide);
      return assembleTree(root, data, { learner: "plans", options: {} });
    },
  };
}

export const WITHOUT_NETWORK = guidedBy("No network", RULES);

export const WITHOUT_TEACHER: Contender<Target> = {
  label: "No teacher",
  fit: (data, depth) => contender("metatree").fit(data, depth, { voting: true }),
};
