import type { TableInfo } from "../runtime/workers/protocol.ts";
import { statesGoal } from "../study/problem/goal-options.ts";
import {
  cleared,
  columnsIn,
  NO_TARGET_SETTINGS,
  SETTINGS,
  type Settings,
} from "../study/problem/settings.ts";

/**
 * The change that makes a column the target in place of `present`. Changing back undoes it: exclusions stay as they
 * are, while the task, the goal and any other role that the new target had are set aside until then.
 */
export function targetChange(
  settings: Partial<Settings>,
  target: string,
  present = settings.target,
): Partial<Settings> {
  if (target === present) return { target };
  const roles = SETTINGS.filter((each) => !each.form.repeats && columnsIn(settings, each).includes(target));
  const dropped = { ...NO_TARGET_SETTINGS, ...cleared(roles) };
  const setAside = new Map(settings.setAside);
  // A role that has since gone to another column stays with it.
  const restored = Object.entries(setAside.get(target) ?? {}).filter(
    ([key]) => key in dropped || settings[key as keyof Settings] === undefined,
  );
  if (present !== undefined)
    setAside.set(present, Object.fromEntries(Object.entries(settings).filter(([key]) => key in dropped)));
  return { ...dropped, ...Object.fromEntries(restored), target, setAside: [...setAside] };
}

/**
 * What the settings of a link, saved work or a project file mean, in every release. Without a goal they mean accuracy,
 * and without a target the table's `guessedTarget`, so nothing that was stored follows a change of the defaults.
 * What is stored today names its target, and its goal wherever a class is rare.
 */
export function asStored(settings: Partial<Settings>, { guessedTarget }: TableInfo): Partial<Settings> {
  const withGoal = <Some extends Partial<Settings>>(some: Some): Some =>
    statesGoal(some) ? some : { ...some, goal: "accuracy" };
  return {
    ...withGoal(settings),
    // `guessedTarget` may be the weights.
    target: settings.target ?? (settings.weight === undefined ? guessedTarget : undefined),
    setAside: settings.setAside?.map(([target, some]) => [target, withGoal(some)]),
  };
}

/** Trees of more than two levels get wider cards. */
export function allowsDeepTrees({ depth }: Settings): boolean {
  return typeof depth !== "number" || depth > 2;
}
