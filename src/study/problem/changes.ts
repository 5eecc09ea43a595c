// Changes of one setting that displace another. Taking the change back brings that back too.

import { quoted } from "../../table/wording.ts";
import { usualDepth } from "./configuration.ts";
import { columnsIn, NO_TARGET_SETTINGS, SETTINGS, type Settings } from "./settings.ts";

/** The keys of the roles, such as the weight, that these settings give to a column. */
function rolesOf(settings: Partial<Settings>, column?: string): string[] {
  return SETTINGS.filter(
    (each) => !each.form.repeats && columnsIn(settings, each).includes(column as string),
  ).map(({ key }) => key);
}

/**
 * The change that makes a column the target in place of `present`. Exclusions stay as they are. Each target keeps its own
 * task and goal, and any other role that a column has waits for as long as it is the target.
 */
export function targetChange(
  settings: Partial<Settings>,
  target: string,
  present = settings.target,
): Partial<Settings> {
  if (target === present) return { target };
  const setAside = new Map(settings.setAside);
  const roles = rolesOf(settings, target);
  const only = (some: Partial<Settings> = {}, keeps: (key: string) => boolean): Partial<Settings> =>
    Object.fromEntries(Object.entries(some).filter(([key]) => keeps(key)));
  const isGoal = (key: string): boolean => key in NO_TARGET_SETTINGS;
  // A role that has since gone to another column stays with it.
  const isFree = (key: string): boolean =>
    !isGoal(key) && (roles.includes(key) || settings[key as keyof Settings] === undefined);
  const [own = {}, left] = [target, present as string].map((name) => setAside.get(name));
  const change = {
    ...NO_TARGET_SETTINGS,
    ...Object.fromEntries(roles.map((key) => [key, undefined])),
    ...only(own, (key) => isGoal(key) || isFree(key)),
    ...only(left, (key) => isFree(key) && rolesOf(left ?? {}, present).includes(key)),
  };
  setAside.set(
    target,
    only(settings, (key) => roles.includes(key)),
  );
  if (present !== undefined) setAside.set(present, only(settings, isGoal));
  return { ...change, target, setAside: [...setAside] };
}

/** Says which roles wait while their column is the target, if any do. */
export function describeSetAside({
  target = "",
  setAside,
  ...settings
}: Partial<Settings>): string | undefined {
  const roles = rolesOf(new Map(setAside).get(target) ?? {}, target).filter(
    (key) => !settings[key as "weight"],
  );
  if (roles.length === 0) return undefined;
  const lost = roles.map((key) => (key === "splitBy" ? "decide which rows are held out" : `be the ${key}`));
  return `While ${quoted(target)} is the target, it cannot ${lost.join(" or ")}. That comes back with another target.`;
}

/** The change that sets or clears the limit on leaves. The usual depth gives way to it, and with `liftsAny`, any depth. */
export function leavesChange(settings: Settings, maxLeaves?: number, liftsAny = false): Partial<Settings> {
  const { depth, formerDepth = usualDepth() } = settings;
  const wasLifted = settings.maxLeaves !== undefined && depth === "none";
  if (maxLeaves === undefined) return { maxLeaves, depth: wasLifted ? formerDepth : depth };
  const lifts = liftsAny || (settings.maxLeaves === undefined && depth === usualDepth());
  return { maxLeaves, depth: lifts ? "none" : depth, formerDepth: wasLifted ? formerDepth : depth };
}

/** Trees of more than two levels get wider cards. */
export function allowsDeepTrees({ depth }: Settings): boolean {
  return typeof depth !== "number" || depth > 2;
}
