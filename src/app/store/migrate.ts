// What earlier releases stored, in today's terms.
import { clear, createStore, getMany } from "idb-keyval";
import { messageOf } from "../../core/input-error.ts";
import type { TableInfo, TableSource } from "../../runtime/workers/protocol.ts";
import { statesGoal } from "../../study/problem/goal-options.ts";
import type { SetAside, Settings } from "../../study/problem/settings.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import type { Notice } from "./notices.ts";
import { hold, type Project } from "./project.ts";
import { storeProject } from "./storage.ts";

/** Format 1 kept one table for all tabs, in these two records. Its others were results, which are fitted afresh. */
type Records = [
  table?: { stamp: string; source: TableSource },
  choices?: { stamp: string; settings: Partial<Settings>; savedTrees: OwnTree[] },
];

const store = createStore("copse", "work");

/** Moves the first release's work into the list. Its own records go only once that has worked, and if it fails, it can still be opened. */
export async function moveFormat1(
  notify: (notice: Notice) => void,
  open: (project: Project) => void,
): Promise<void> {
  const [table, choices] = (await getMany(["table", "choices"], store).catch(() => [])) as Records;
  if (!table) return;
  const { name, blob, options } = table.source;
  // Choices with another stamp are those of a tab whose table had been replaced.
  const { settings = {}, savedTrees = [] } = choices?.stamp === table.stamp ? choices : {};
  const project = { file: await hold(name, blob), read: options, settings, trees: savedTrees };
  try {
    await storeProject(project, { isFirst: true, format: 2 });
    await clearFormat1();
  } catch (error) {
    const text = `${name}, from an earlier release, could not be added to your saved work. ${messageOf(error)}`;
    notify({ tone: "warning", text, until: "table", action: { label: "Open it", run: () => open(project) } });
  }
}

/** The reading options of work that was saved when a workbook's hidden sheet could be the one that was read. */
export async function formerReading({
  file,
  read,
}: Pick<Project, "file" | "read">): Promise<Project["read"]> {
  if (!file?.blob || !/\.xl\w+(\.gz)?$/i.test(file.name)) return read;
  const { withFormerSheet } = await import("../../table/readers/workbook/former-sheet.ts");
  return withFormerSheet(file.blob, read);
}

export function clearFormat1(): Promise<void> {
  return clear(store);
}

/**
 * CART once had a `balanced` option of its own. Gives the settings without it, and if it was on, a notice. Unless they
 * have a goal already, it also gives them with the balanced goal that takes its place.
 */
export function withoutCartBalance(stored: Settings): {
  settings: Settings;
  balanced?: Settings;
  notice?: Notice;
} {
  const { balanced: isOn, ...cart } = stored.options.cart ?? {};
  if (isOn === undefined) return { settings: stored };
  const settings = { ...stored, options: { ...stored.options, cart } };
  if (isOn !== true) return { settings };
  const hasGoal = (stored.goal ?? stored.costs ?? stored.minRecall) !== undefined;
  const outcome = hasGoal
    ? "CART now follows the same goal as the other learners."
    : 'The goal "Treat the classes alike" takes its place, for every learner.';
  const notice: Notice = { tone: "warning", text: `CART's own "Balance classes" option is gone. ${outcome}` };
  return { settings, notice, balanced: hasGoal ? undefined : { ...settings, costs: "balanced" } };
}

/**
 * What the settings of a link, saved work or a project file mean, in every release. Without a goal they mean accuracy,
 * and without a target the table's `guessedTarget`, so nothing that was stored follows a change of the defaults.
 * What is stored today names its target, and its goal wherever a class is rare.
 */
export function asStored(settings: Partial<Settings>, info: TableInfo): Partial<Settings> {
  // `guessedTarget` may be the weights.
  const target = settings.target ?? (settings.weight === undefined ? info.guessedTarget : undefined);
  const setAside = settings.setAside?.map(([target, some]): SetAside => [target, withGoal(some)]);
  return withTodaysNames({ ...withGoal(settings), target, setAside }, info);
}

export function withGoal(settings: Partial<Settings>): Partial<Settings> {
  return statesGoal(settings) ? settings : { ...settings, goal: "accuracy" };
}

/** Stored settings may name a column that is no longer read, such as pandas' index, or that has been renamed. */
function withTodaysNames(settings: Partial<Settings>, { formerNames }: TableInfo): Partial<Settings> {
  if (formerNames.length === 0) return settings;
  const today = new Map(formerNames.map(({ name, renamed }) => [name, renamed]));
  const one = (name: string): string => today.get(name) ?? name;
  const all = (names?: string[]) =>
    names?.flatMap((name) => (today.has(name) ? (today.get(name) ?? []) : name));
  const { target, weight, splitBy, include, exclude } = settings;
  return {
    ...settings,
    target: target && one(target),
    weight: weight && one(weight),
    splitBy: splitBy && { ...splitBy, column: one(splitBy.column) },
    include: all(include),
    exclude: all(exclude),
  };
}
