import { messageOf } from "../../core/input-error.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { SAMPLES } from "../../workspace/samples.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../workspace/settings.ts";
import { loadSample, loadTable } from "./load-table.ts";
import { notify } from "./notices.ts";
import { addSavedTree, removeSavedTree } from "./saved-trees.ts";
import { type AppState, useApp } from "./state.ts";
import { clearStorage, readStorage, type Stored, storeChoices, storeResult, storeTable } from "./storage.ts";

/** The table that is being kept in storage. */
let kept: { source: TableSource; stamp: string } | undefined;

/** Writes the user's table, choices and results to the browser's storage as they change. */
export function remember(state: AppState, before: AppState): void {
  const { table, sample, settings, study, panels, savedPanels } = state;
  if (!table || sample) return;
  const isNewTable = table !== before.table;
  if (isNewTable && table.source !== kept?.source) keepTable(table.source);
  if (table.source !== kept?.source) return;

  const { stamp } = kept;
  const writes: Promise<void>[] = [];
  if (
    isNewTable ||
    settings !== before.settings ||
    study !== before.study ||
    savedPanels !== before.savedPanels
  ) {
    const savedTrees = savedPanels.flatMap(({ source, fitted }) =>
      fitted ? [{ name: source, tree: fitted.trial.tree }] : [],
    );
    writes.push(storeChoices(stamp, { settings: { ...settings, ...study?.problem }, savedTrees }));
  }
  for (const panel of isNewTable ? [] : panels) {
    if (panel.fittedFor && !before.panels.some(({ fitted }) => fitted === panel.fitted))
      writes.push(storeResult(stamp, panel));
  }
  Promise.all(writes).catch((error) => giveUp(table.source, error));
}

/** What an earlier visit left, if anything. */
export async function recall(): Promise<Stored | undefined> {
  const stored = await readStorage().catch(() => undefined);
  useApp.setState({ remembered: stored?.source.name ?? null });
  return stored;
}

/** Brings back the stored table and its results. A link with settings replaces all but the stored columns. */
export async function restore(link: Partial<Settings> = {}): Promise<void> {
  const stored = await recall();
  if (!stored) return;
  const { source, stamp, settings, panels, savedTrees } = stored;
  const linked = Object.keys(link).length > 0 ? { ...settings, ...DEFAULT_SETTINGS, ...link } : undefined;
  kept = { source, stamp };
  const isLoaded = await loadTable(source, { ...DEFAULT_SETTINGS, ...settings }, { linked, panels });
  if (!isLoaded || useApp.getState().savedPanels.length > 0) return;
  for (const { name, tree } of savedTrees) addSavedTree(name, tree);
}

/** Removes the user's data from storage and from the page. */
export async function forget(): Promise<void> {
  kept = undefined;
  for (const { id } of useApp.getState().savedPanels) removeSavedTree(id);
  try {
    await clearStorage();
  } catch (error) {
    notify({ tone: "error", text: `The browser would not clear its storage: ${messageOf(error)}` });
    return;
  }
  useApp.setState({ remembered: null });
  if (!useApp.getState().sample) await loadSample(SAMPLES[0], DEFAULT_SETTINGS);
  notify({ tone: "info", text: "Your table and its trees are gone from this browser." });
}

function keepTable(source: TableSource): void {
  const stamp = `${Date.now()} ${Math.random()}`;
  kept = { source, stamp };
  storeTable(stamp, source).then(
    () => kept?.stamp === stamp && useApp.setState({ remembered: source.name }),
    (error) => giveUp(source, error),
  );
}

function giveUp(source: TableSource, error: unknown): void {
  if (kept?.source !== source) return;
  kept = undefined;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full" : "The browser would not store your work";
  notify({
    tone: "warning",
    text: `${cause}, so a reload may not bring back ${source.name}. Everything else works as usual.`,
  });
  recall();
}
