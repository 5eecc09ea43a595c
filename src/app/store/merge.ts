// Three-way merges. A tab stores only what it has changed since `base`, so it cannot erase what another tab has done.

import { targetChange } from "../../study/problem/changes.ts";
import { NO_TARGET_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { isSame } from "../../workspace/state.ts";
import type { Project } from "./project.ts";

type Merge<Value> = (ours: Value, theirs: Value, base: Value) => Value;

/** `deeper` is for a value that both sides have changed. Without it, ours holds. */
function merging<Value>(deeper: Merge<Value | undefined> = (ours) => ours): Merge<Value | undefined> {
  return (ours, theirs, base) => {
    if (isSame(ours, base)) return theirs;
    return isSame(theirs, base) ? ours : deeper(ours, theirs, base);
  };
}

// biome-ignore lint/suspicious/noExplicitAny: each key has a merge of its own type.
type Rules = Record<string, Merge<any>>;

function byKey<Fields extends object>(rules: Rules = {}, usual: Rules[string] = merging()) {
  return merging<Fields>((...sides) => {
    const [ours, theirs, base] = sides.map((side) => new Map(Object.entries(side ?? {})));
    const merged = [...new Set([...theirs.keys(), ...ours.keys()])].map((key) => {
      const merge = Object.hasOwn(rules, key) ? rules[key] : usual;
      return [key, merge(ours.get(key), theirs.get(key), base.get(key))];
    });
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  });
}

/** For a list of pairs, such as columns with their types. */
const asPairs = merging<[string, unknown][]>((...sides) => {
  const [ours, theirs, base] = sides.map((pairs = []) => Object.fromEntries(pairs));
  return Object.entries(byKey()(ours, theirs, base) ?? {});
});

/** Whatever either side has added to `base` or removed from it holds. */
export function asSet<Item>(ours: Item[] = [], theirs: Item[] = [], base: Item[] = []): Item[] {
  const [inOurs, inTheirs, inBase] = [ours, theirs, base].map((items) => {
    const keys = new Set(items.map((item) => JSON.stringify(item)));
    return (item: Item): boolean => keys.has(JSON.stringify(item));
  });
  return [
    ...ours.filter((item) => inTheirs(item) || !inBase(item)),
    ...theirs.filter((item) => !inOurs(item) && !inBase(item)),
  ];
}

const eachSetting = byKey<Partial<Settings>>({
  include: merging(asSet),
  exclude: merging(asSet),
  derive: byKey(),
  segments: byKey(),
  report: byKey(),
  options: byKey({}, byKey()),
  setAside: asPairs,
});

const GOAL = Object.keys(NO_TARGET_SETTINGS).filter((key) => key !== "segments" && key !== "report");

/** A goal is of one piece, and belongs to its target. So the sides are turned to our target first, and back after. */
const mergeSettings = merging<Partial<Settings>>((ours = {}, theirs = {}, base = {}) => {
  const aimed = (some: Partial<Settings>, target?: string): Partial<Settings> =>
    target === undefined ? some : { ...some, ...targetChange(some, target) };
  const goalOf = (some: Partial<Settings>): Partial<Settings> =>
    Object.fromEntries(GOAL.map((key) => [key, some[key as keyof Settings]]));
  const [onto, from] = [theirs, base].map((some) => aimed(some, ours.target));
  const goal = merging<Partial<Settings>>()(goalOf(ours), goalOf(onto), goalOf(from));
  const merged = { ...eachSetting(ours, onto, from), ...goal };
  return base.target === ours.target ? aimed(merged, theirs.target) : merged;
});

export const mergeProjects = byKey<Project>({
  settings: mergeSettings,
  read: byKey({ types: asPairs, orders: asPairs }),
  trees: asSet,
}) as Merge<Project>;
