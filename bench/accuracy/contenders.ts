import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { FitOptions } from "../../src/learners/learner.ts";
import { growByScores } from "../../src/learners/metatree/grow.ts";
import type { Scorer } from "../../src/learners/metatree/scores.ts";
import { findLearner, LEARNERS } from "../../src/learners/registry.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { packagePath } from "../../src/runtime/model/package-path.ts";
import type { ClassTarget, Dataset, Target } from "../../src/table/dataset.ts";
import { assembleTree } from "../../src/tree/assemble.ts";
import type { Tree } from "../../src/tree/tree.ts";

export type Classified = Dataset<ClassTarget>;

export interface Contender<T extends Target = ClassTarget> {
  label: string;
  /** Which colour and marker it has in charts. */
  style?: number;
  fit(data: Dataset<T>, depth: number): Promise<Tree>;
}

export function contender(id: string, options: Partial<FitOptions> = {}): Contender<Target> {
  const learner = findLearner(id);
  return {
    label: learner.label,
    style: LEARNERS.indexOf(learner),
    fit: (data, maxDepth) => learner.fit(data, { ...options, maxDepth, seed: 0 }, { loadModel }),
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
    fit: (data, maxDepth) =>
      findLearner("metatree").fit(data, { maxDepth, seed: 0 }, { loadModel: () => model }),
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

/** MetaTree's candidates, with one evidence channel choosing in place of the network. */
function byChannel(label: string, channel: "aheadGiniGain" | "teacherAheadGiniGain"): Contender {
  const score: Scorer = async (nodes) =>
    nodes.map(({ columns }) => ({
      // Scaled to be far apart beside the margin within which logits tie.
      cuts: columns.map(({ cuts }) => cuts.map((cut) => 1e6 * cut[channel])),
      stop: -Infinity,
    }));
  return {
    label,
    fit: async (data, depth) =>
      assembleTree(await growByScores(data, { depth, seed: 0 }, score), data, {
        learner: label,
        options: {},
      }),
  };
}

export const WITHOUT_NETWORK = [
  byChannel("Lookahead, no network", "aheadGiniGain"),
  byChannel("Teacher, no network", "teacherAheadGiniGain"),
];
