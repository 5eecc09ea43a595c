import { InputError } from "../core/input-error.ts";
import { type Feature, isCategory, levelsOf } from "../table/dataset.ts";
import { typedValue } from "../table/typed-row.ts";
import { levelFinder } from "../table/values/labels.ts";
import { quoted, quotedList } from "../table/wording.ts";
import { heaviest } from "./counts.ts";
import { isSameSubject } from "./edit.ts";
import { routerFor } from "./route.ts";
import { branchCount } from "./shape.ts";
import type { CategorySplit, Split, ThresholdSplit } from "./tree.ts";

/** A split as a person asks for it. With only a column, it is that column's best. */
export interface SplitChoice {
  column: string;
  /** Rows at or below it take the first branch. Give a date as "2024-03-31", and a time as the column writes it. */
  threshold?: number | string;
  /** The levels for each branch. One group alone is set against all other levels. */
  groups?: string[][];
  /** The branch, counting from 0, that takes missing values. */
  missing?: number;
}

/**
 * The split that a choice spells out, if it does. `feature` and `weights` hold the node's rows. Missing and unlisted values go
 * where the node's `present` split sends them, or on another column, to the heaviest branch.
 */
export function spelledSplit(
  { threshold, groups }: SplitChoice,
  feature: Feature,
  present?: Split,
  weights?: Float64Array,
): Split | undefined {
  const { schema, values } = feature;
  const column = schema.name;
  if (threshold === undefined && groups === undefined) return undefined;
  if (isCategory(feature) ? threshold !== undefined : groups !== undefined) {
    const needed = isCategory(feature) ? "groups of levels, not a threshold" : "a threshold, not groups";
    throw new InputError(`${quoted(column)} is a ${schema.type}, so a split on it takes ${needed}.`);
  }
  const isCut = (cut: number): boolean =>
    values.some((value) => value <= cut) && values.some((value) => value > cut);
  const split: ThresholdSplit | CategorySplit = groups
    ? { kind: "category", column, groups: checkedGroups(groups, feature), missing: -1, unseen: -1 }
    : {
        kind: "threshold",
        column,
        threshold: typedValue(schema, threshold as number | string, isCut),
        missing: -1,
      };

  const sizes = new Array<number>(branchCount(split)).fill(0);
  const router = routerFor(split, () => feature);
  for (let row = 0; row < values.length; row++)
    if (router(row) >= 0) sizes[router(row)] += weights?.[row] ?? 1;
  const largest = sizes.length - 1 - heaviest(sizes.toReversed());
  const isAdjusted = present && isSameSubject(present, split) && branchCount(present) === sizes.length;
  const { missing = largest, unseen = largest } = (isAdjusted ? present : {}) as Partial<CategorySplit>;
  if (split.kind === "threshold") return { ...split, missing };
  // A picture names a branch by its group, which must then hold all that goes there.
  const unlisted = levelsBeyond(split.groups.flat(), feature);
  return {
    ...split,
    groups: split.groups.with(unseen, [...split.groups[unseen], ...unlisted]),
    missing,
    unseen,
  };
}

export function withMissingSide(split: Split, missing: number): Split {
  if (!("missing" in split)) throw new InputError("That split has no branch to choose for missing values.");
  const count = branchCount(split);
  if (Number.isInteger(missing) && missing >= 0 && missing < count) return { ...split, missing };
  throw new InputError(`Missing values need a branch from 0 to ${count - 1}, not "${missing}".`);
}

function checkedGroups(groups: string[][], feature: Feature): string[][] {
  if (!Array.isArray(groups) || groups.length === 0 || !groups.every(Array.isArray))
    throw new InputError('The groups must be lists of levels, such as [["clay"], ["loam", "sand"]].');
  const levels = levelsOf(feature);
  const findLevel = levelFinder(levels);
  const seen = new Set<string>();
  const checked = (wanted: string): string => {
    const level = findLevel(String(wanted));
    if (level === undefined) {
      throw new InputError(
        `${quoted(feature.schema.name)} has no level ${quoted(String(wanted))}. It has ${quotedList(levels, 12)}.`,
      );
    }
    if (seen.has(level))
      throw new InputError(`${quoted(level)} is listed twice, and can take only one branch.`);
    seen.add(level);
    return level;
  };
  const listed = groups.map((group) => group.map(checked));
  return listed.length === 1 ? [...listed, levelsBeyond(listed[0], feature)] : listed;
}

/** The levels that some row has, other than those `listed`. */
function levelsBeyond(listed: string[], feature: Feature): string[] {
  const [known, codes] = [new Set(listed), new Set(feature.values)];
  return levelsOf(feature).filter((level, code) => codes.has(code) && !known.has(level));
}
