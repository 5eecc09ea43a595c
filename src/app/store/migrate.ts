import { clear, createStore, getMany } from "idb-keyval";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { Settings } from "../../study/problem/settings.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import type { Notice } from "./page.ts";
import { hold, type Project } from "./work.ts";

/** Format 1 kept one table for all tabs, in these two records. Its others were results, which are fitted afresh. */
type Records = [
  table?: { stamp: string; source: TableSource },
  choices?: { stamp: string; settings: Partial<Settings>; savedTrees: OwnTree[] },
];

const store = createStore("copse", "work");

export async function readFormat1(): Promise<Project | undefined> {
  const [table, choices] = (await getMany(["table", "choices"], store).catch(() => [])) as Records;
  if (!table) return undefined;
  const { name, blob, options } = table.source;
  // Choices with another stamp are those of a tab whose table had been replaced.
  const { settings = {}, savedTrees = [] } = choices?.stamp === table.stamp ? choices : {};
  return { file: await hold(name, blob), read: options, settings, trees: savedTrees };
}

/** The reading options of work that was saved when a workbook's hidden sheet could be the one that was read. */
export async function formerReading({
  file,
  read,
}: Pick<Project, "file" | "read">): Promise<Project["read"]> {
  if (!file || !/\.xl\w+(\.gz)?$/i.test(file.name)) return read;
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
