import { DEFAULT_FIT_OPTIONS } from "../learners/learner.ts";
import type { TableInfo } from "../runtime/workers/protocol.ts";
import type { LearnerChoices } from "../study/problem/configuration.ts";
import { NO_LIMITS } from "../study/problem/configuration.ts";
import { type GoalOptions, NO_GOAL } from "../study/problem/goal.ts";
import type { Problem } from "../study/problem/problem.ts";
import { matchName } from "../table/find-column.ts";
import { DEFAULT_TEST_SHARE } from "../table/folds.ts";

/** Everything the user has chosen. Whatever is left out takes its default, or is guessed from the table. */
export interface Settings extends Omit<Problem, "target">, LearnerChoices {
  target?: string;
  mergeLeaves: boolean;
  /** By earlier target, what was set aside on leaving it. It decides no tree. */
  setAside?: [target: string, choices: TargetChoices][];
}

type TargetChoices = GoalOptions & Pick<Problem, "task" | "splitBy">;

export const DEFAULT_SETTINGS: Settings = {
  depth: DEFAULT_FIT_OPTIONS.maxDepth,
  seed: DEFAULT_FIT_OPTIONS.seed,
  testShare: DEFAULT_TEST_SHARE,
  learners: undefined,
  options: {},
  mergeLeaves: false,
  ...NO_GOAL,
  ...NO_LIMITS,
};

/** Clears the settings that mean something for one table only. */
export const NO_COLUMN_SETTINGS: Partial<Settings> = {
  target: undefined,
  task: undefined,
  include: undefined,
  exclude: undefined,
  splitBy: undefined,
  setAside: undefined,
  ...NO_GOAL,
};

export function problemOf(settings: Settings, table: TableInfo): Problem {
  const { target: wanted = table.guessedTarget, task, include, exclude, splitBy, testShare, seed } = settings;
  const names = table.columns.map(({ name }) => name);
  const target = matchName(names, wanted) ?? wanted;
  const { costs, positive, minRecall, maxLeaves, minLeaf } = settings;
  return {
    target,
    task,
    include,
    exclude,
    splitBy,
    testShare,
    seed,
    costs,
    positive,
    minRecall,
    maxLeaves,
    minLeaf,
  };
}

/**
 * The change that makes a column the target in place of `present`. Changing back undoes it: exclusions stay as they
 * are, and the task, the goal and a split by the new target are set aside until then.
 */
export function targetChange(
  settings: Partial<Settings>,
  target: string,
  present = settings.target,
): Partial<Settings> {
  if (target === present) return { target };
  const { task, costs, positive, minRecall, splitBy } = settings;
  const isSplitByTarget = splitBy?.column === target;
  const setAside = new Map(settings.setAside);
  if (present !== undefined)
    setAside.set(present, { task, costs, positive, minRecall, ...(isSplitByTarget && { splitBy }) });
  return {
    target,
    task: undefined,
    ...NO_GOAL,
    splitBy: undefined,
    ...setAside.get(target),
    ...(splitBy && !isSplitByTarget && { splitBy }),
    setAside: [...setAside],
  };
}
