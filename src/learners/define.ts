import { InputError } from "../core/input-error.ts";
import { expectValues } from "../core/wasm/should-compile.ts";
import {
  type ClassTarget,
  type Dataset,
  fittedTarget,
  type NumberTarget,
  type Task,
} from "../table/dataset.ts";
import { assembleTree, type Draft } from "../tree/assemble.ts";
import { withCounts } from "../tree/counts.ts";
import { withShortCuts } from "../tree/short-cuts.ts";
import type { Tree } from "../tree/tree.ts";
import { withBounds } from "./core/monotone/bounds.ts";
import { asRanks, withLevels } from "./core/ordered.ts";
import { rareLevelWarnings } from "./core/rare-levels.ts";
import type {
  FitContext,
  FitOptions,
  Learner,
  LearnerInfo,
  MaxDepth,
  OptionSpec,
  OptionValue,
} from "./learner.ts";

type ValueOf<Spec extends OptionSpec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { type: "number" }
    ? number
    : boolean;

/** What every learner is told. */
export interface CommonOptions {
  maxDepth: MaxDepth;
  seed: number;
  /** Infinite where there is no limit. */
  maxLeaves: number;
  minLeaf: number;
}

/** A learner's options once they are checked and the defaults are filled in. */
export type ResolvedOptions<Specs extends readonly OptionSpec[]> = CommonOptions & {
  [Spec in Specs[number] as Spec["name"]]: ValueOf<Spec>;
};

export interface Grown extends Pick<Tree, "report"> {
  root: Draft;
  /** Set where the algorithm defines its cuts, which then stay off the middle of their empty stretches. */
  keepsCuts?: boolean;
}

type TargetOf<T extends Task> = Extract<ClassTarget | NumberTarget, { task: T }>;

interface Algorithm<T extends Task, Specs extends readonly OptionSpec[]> {
  grow: (data: Dataset<TargetOf<T>>, resolved: ResolvedOptions<Specs>, context: FitContext) => Promise<Grown>;
}

/** A large or seldom used learner gives `load` in place of `grow`, so that only those who use it fetch it. */
type Definition<T extends Task, Specs extends readonly OptionSpec[]> = Omit<LearnerInfo, "onByDefault"> & {
  tasks: readonly T[];
  options: Specs;
  onByDefault?: boolean;
} & (
    | (Algorithm<T, Specs> & { load?: never })
    | { load: () => Promise<Algorithm<NoInfer<T>, NoInfer<Specs>>>; grow?: never }
  );

/** Wraps an algorithm in what all learners share: checking the task and options, and assembling the `Tree`. */
export function defineLearner<const T extends Task, const Specs extends readonly OptionSpec[]>({
  grow,
  load,
  onByDefault = true,
  ...about
}: Definition<T, Specs>): Learner {
  let algorithm: Algorithm<T, Specs> | undefined;
  const loaded = async (): Promise<Algorithm<T, Specs>> => (algorithm ??= grow ? { grow } : await load());
  const learner: Learner = {
    ...about,
    onByDefault,
    async load() {
      await loaded();
    },
    async fit(data, options, context = {}) {
      if (!learner.tasks.includes(data.target.task)) {
        throw new InputError(
          `${about.label} does not do ${data.target.task}. Choose another learner, or a target with classes.`,
        );
      }
      if ((data.bounded ?? data.target.framing?.monotone) && !about.keepsDirections)
        throw new InputError(`${about.label} cannot keep to a direction. Choose another learner.`);
      const resolved = resolveOptions(about.options, options);
      expectValues(data.rows * data.features.length);
      const ranked = asRanks(data);
      const all = { maxLeaves: Infinity, minLeaf: 1, ...resolved } as ResolvedOptions<Specs>;
      const { root, report, keepsCuts } = await (await loaded()).grow(
        withBounds({ ...ranked, target: fittedTarget(ranked.target) }) as Dataset<TargetOf<T>>,
        all,
        context,
      );
      const tree = assembleTree(root, ranked, { learner: about.id, options: resolved, report });
      const worded = withLevels(keepsCuts ? tree : withShortCuts(tree, ranked), data);
      const rare = context.voting ? [] : rareLevelWarnings(worded, data);
      if (rare.length > 0)
        worded.report = { ...worded.report, warnings: [...(worded.report?.warnings ?? []), ...rare] };
      return withCounts(worded);
    },
  };
  return learner;
}

/**
 * Checks the options that `specs` describe, fills in their defaults and drops the rest. The depth, the seed and the size
 * limits are settings, which their schema has checked.
 */
export function resolveOptions(specs: readonly OptionSpec[], options: FitOptions): Tree["options"] {
  const { maxDepth, seed, maxLeaves, minLeaf } = options;
  const resolved: Tree["options"] = {
    maxDepth,
    seed,
    ...(maxLeaves && { maxLeaves }),
    ...(minLeaf && { minLeaf }),
  };
  for (const spec of specs) {
    const value = options[spec.name] ?? spec.default;
    if (!accepts(spec, value)) throw new InputError(`${spec.name} must be ${allowed(spec)}, not "${value}".`);
    resolved[spec.name] = value;
  }
  return resolved;
}

function accepts(spec: OptionSpec, value: OptionValue): boolean {
  if (spec.type === "boolean") return typeof value === "boolean";
  if (spec.type === "choice") return spec.choices.some((choice) => choice === value);
  const isKind = spec.integer ? Number.isInteger : Number.isFinite;
  return typeof value === "number" && isKind(value) && value >= spec.min && value <= (spec.max ?? Infinity);
}

function allowed(spec: OptionSpec): string {
  if (spec.type === "boolean") return "true or false";
  if (spec.type === "choice") return `one of ${spec.choices.join(", ")}`;
  const upTo = spec.max === undefined ? "" : ` to ${spec.max}`;
  return `a ${spec.integer ? "whole " : ""}number from ${spec.min}${upTo}`;
}
