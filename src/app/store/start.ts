import { messageOf } from "../../core/input-error.ts";
import { checkChoices } from "../../study/configuration.ts";
import { type Link, readLink } from "../../workspace/link.ts";
import { findSample, SAMPLES, type Sample } from "../../workspace/samples.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import { updateAddress } from "./address.ts";
import { loadSample } from "./load-table.ts";
import { dismissErrors, notify } from "./notices.ts";
import { usePage } from "./page.ts";
import { recall, remember, restore } from "./remember.ts";
import { changeSettings, workspace } from "./workspace.ts";

/** Connects the store to storage and the address bar, and opens the first table. */
export async function start(): Promise<void> {
  workspace.store.subscribe(remember);
  workspace.store.subscribe(followChanges);
  const link = readLink(new URL(location.href));
  // These hold even for a file that is dropped before the first table has opened.
  changeSettings(link.settings);
  await openFirstTable(link);
  usePage.setState({ isStarting: false });
}

function followChanges(state: WorkspaceState, before: WorkspaceState): void {
  const { table, study, settings, panels } = state;
  const { isStarting, hasHadTree } = usePage.getState();
  if (before.study && study !== before.study) dismissErrors();
  if (state.learners !== before.learners) warnOfUnknownNames(state);
  if (table !== before.table) document.title = state.sample ? "Copse" : `${table?.source.name} · Copse`;
  // A plain visit leaves the address plain.
  const isFirstSample = isStarting && state.sample !== null;
  if (table && settings !== before.settings && !isFirstSample) updateAddress();
  if (!hasHadTree && panels.some((panel) => panel.state !== "running" && !panel.isUnsuited)) {
    usePage.setState({ hasHadTree: true });
  }
}

function warnOfUnknownNames({ learners, settings }: WorkspaceState): void {
  try {
    checkChoices(learners, settings);
  } catch (error) {
    notify({ tone: "warning", text: `Part of the link had no effect. ${messageOf(error)}` });
  }
}

/** The link's sample, else the stored table, else the first sample. A file that the user drops beats them all. */
async function openFirstTable({ sample, settings }: Link): Promise<void> {
  const isTaken = (): boolean => workspace.state.table !== null || workspace.state.reading !== null;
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
