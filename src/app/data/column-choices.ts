import type { ColumnPreview } from "../../study/problem/preview.ts";
import {
  cleared,
  columnsIn,
  NO_TABLE_SETTINGS,
  NO_TARGET_SETTINGS,
  SETTINGS,
  type Settings,
} from "../../study/problem/settings.ts";
import type { Guard } from "../../table/infer/guards/guards.ts";

/** The settings that name columns and classes. */
export type ColumnChoices = Partial<Settings>;

/** The choices with a formula column under its new name. */
export function withRenamed(choices: ColumnChoices, from: string, to: string): ColumnChoices {
  const renamed = (name: string): string => (name === from ? to : name);
  const { target, weight, count, splitBy, include, exclude, monotone } = choices;
  return {
    ...choices,
    target: target && renamed(target),
    weight: weight && renamed(weight),
    count: count && renamed(count),
    splitBy: splitBy && { ...splitBy, column: renamed(splitBy.column) },
    include: include?.map(renamed),
    exclude: exclude?.map(renamed),
    monotone:
      monotone && Object.fromEntries(Object.entries(monotone).map(([name, way]) => [renamed(name), way])),
  };
}

/** What a column does in place of being a feature, if anything. */
export function roleOf(name: string, { splitBy, weight, count }: ColumnChoices): string | undefined {
  if (name === weight) return "weights the rows";
  if (name === count) return "counts the rows";
  return splitBy?.kind === "group" && splitBy.column === name ? "groups the held-out rows" : undefined;
}

/** A column that a guard leaves out is shown as any other that is left out by default. */
export function withGuards(columns: ColumnPreview[], guards: Guard[]): ColumnPreview[] {
  const reasons = new Map(guards.map(({ column, reason }) => [column, reason]));
  return columns.map((column) => ({ ...column, leftOut: column.leftOut ?? reasons.get(column.name) }));
}

export function isUsed({ name, leftOut }: ColumnPreview, choices: ColumnChoices): boolean {
  const { include, exclude } = choices;
  if (roleOf(name, choices)) return false;
  return !exclude?.includes(name) && (!leftOut || (include?.includes(name) ?? false));
}

/** Only departures from the default are recorded, so a link or a stored session stays short. */
export function withUse(choices: ColumnChoices, columns: ColumnPreview[], use: boolean): ColumnChoices {
  const changed = new Set(columns.map(({ name }) => name));
  const update = (names: string[] = [], added: ColumnPreview[]): string[] | undefined =>
    unlessEmpty([...names.filter((name) => !changed.has(name)), ...added.map(({ name }) => name)]);
  return {
    ...choices,
    include: update(choices.include, use ? columns.filter(({ leftOut }) => leftOut) : []),
    exclude: update(choices.exclude, use ? [] : columns.filter(({ leftOut }) => !leftOut)),
  };
}

/** Drops the choices about columns that the file, as it is now read, does not have. */
export function forColumns(choices: ColumnChoices, columns: ColumnPreview[]): ColumnChoices {
  const { target, include = [], exclude = [], derive = {}, monotone = {} } = choices;
  // A formula counts as a column even while it is half typed.
  const names = new Set([
    ...columns.flatMap(({ name, formula }) => (formula ? [] : name)),
    ...Object.keys(derive),
  ]);
  const directions = Object.entries(monotone).filter(([name]) => names.has(name));
  const lost = SETTINGS.filter((setting) => columnsIn(choices, setting).some((name) => !names.has(name)));
  return {
    ...Object.fromEntries(Object.entries(choices).filter(([key]) => key in NO_TABLE_SETTINGS)),
    ...cleared(lost),
    monotone: directions.length > 0 ? Object.fromEntries(directions) : undefined,
    ...(target !== undefined && !names.has(target) && NO_TARGET_SETTINGS),
    include: unlessEmpty(include.filter((name) => names.has(name))),
    exclude: unlessEmpty(exclude.filter((name) => names.has(name))),
  };
}

function unlessEmpty(names: string[]): string[] | undefined {
  return names.length > 0 ? names : undefined;
}
