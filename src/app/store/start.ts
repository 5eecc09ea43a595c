import { messageOf } from "../../core/input-error.ts";
import { type Link, readLink } from "../../workspace/link.ts";
import { findSample, SAMPLES, type Sample } from "../../workspace/samples.ts";
import { DEFAULT_SETTINGS } from "../../workspace/settings.ts";
import { updateAddress } from "./address.ts";
import { loadSample } from "./load-table.ts";
import { notify } from "./notices.ts";
import { recall, remember, restore } from "./remember.ts";
import { rescoreSavedTrees } from "./saved-trees.ts";
import { type AppState, useApp } from "./state.ts";

/** Connects the store to storage and the address bar, and opens the first table. */
export async function start(): Promise<void> {
  useApp.subscribe(remember);
  useApp.subscribe(followChanges);
  const link = readLink(new URL(location.href));
  // These hold even for a file that is dropped before the first table has opened.
  useApp.setState({ settings: { ...DEFAULT_SETTINGS, ...link.settings } });
  await openFirstTable(link);
  useApp.setState({ isStarting: false });
}

function followChanges(state: AppState, before: AppState): void {
  const { table, study, settings, panels } = state;
  if (study !== before.study) rescoreSavedTrees();
  if (table !== before.table) document.title = state.sample ? "Copse" : `${table?.source.name} · Copse`;
  // A plain visit leaves the address plain.
  const isFirstSample = state.isStarting && state.sample !== null;
  if (table && settings !== before.settings && !isFirstSample) updateAddress();
  if (!state.hasHadTree && panels.some((panel) => panel.state !== "running")) {
    useApp.setState({ hasHadTree: true });
  }
}

/** The link's sample, else the stored table, else the first sample. A file that the user drops beats them all. */
async function openFirstTable({ sample, settings }: Link): Promise<void> {
  const isTaken = (): boolean => useApp.getState().table !== null || useApp.getState().reading !== null;
  const stored = await recall();
  if (stored && sample === undefined && !isTaken()) await restore(settings);
  if (!isTaken()) await loadSample(sampleOrFirst(sample), settings);
}

function sampleOrFirst(id: string | undefined): Sample {
  try {
    if (id !== undefined) return findSample(id);
  } catch (error) {
    notify({ tone: "warning", text: messageOf(error) });
  }
  return SAMPLES[0];
}
