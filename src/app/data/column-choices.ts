import type { GoalOptions } from "../../study/problem/goal.ts";
import type { ColumnPreview } from "../../study/problem/preview.ts";
import type { Settings } from "../../workspace/settings.ts";

/** The settings that name columns and classes. */
export type ColumnChoices = Pick<
  Settings,
  "target" | "task" | "include" | "exclude" | "splitBy" | "setAside" | keyof GoalOptions
>;

/** No tree sees the column that groups the held-out rows. */
export function isGroupColumn(name: string, { splitBy }: ColumnChoices): boolean {
  return splitBy?.kind === "group" && splitBy.column === name;
}

export function isUsed({ name, leftOut }: ColumnPreview, choices: ColumnChoices): boolean {
  const { include, exclude } = choices;
  if (isGroupColumn(name, choices)) return false;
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
  const names = new Set<string | undefined>(columns.map(({ name }) => name));
  const { target, task, costs, positive, minRecall, include = [], exclude = [], splitBy, setAside } = choices;
  return {
    setAside,
    ...(names.has(target) && { target }),
    ...((target === undefined || names.has(target)) && { task, costs, positive, minRecall }),
    ...(names.has(splitBy?.column) && { splitBy }),
    include: unlessEmpty(include.filter((name) => names.has(name))),
    exclude: unlessEmpty(exclude.filter((name) => names.has(name))),
  };
}

function unlessEmpty(names: string[]): string[] | undefined {
  return names.length > 0 ? names : undefined;
}
