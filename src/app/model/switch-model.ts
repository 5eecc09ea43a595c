import { create } from "zustand";
import { messageOf } from "../../core/input-error.ts";
import { checkModel } from "../../learners/metatree/check-model.ts";
import { ModelClient, type ModelStatus } from "../../runtime/model/client.ts";
import { type ModelSource, readSource } from "../../runtime/model/source.ts";
import { describeStatus } from "../../runtime/model/status.ts";
import { modelOptions, notify, runModel, tab, workers, workspace } from "../store/app.ts";
import { hold } from "../store/project.ts";

interface Attempt {
  /** What the model on trial is waiting for. */
  status?: string;
  /** Why the last model was refused. */
  error?: string;
}

export const useModelAttempt = create<Attempt>(() => ({}));

let trial = new AbortController();

/**
 * Tries the user's network in a worker of its own, and hands MetaTree over to it only once it has split a table.
 * Resolves to whether it did. A later call wins over one that is still under way.
 */
export async function tryModel(source: ModelSource): Promise<boolean> {
  cancelTrial();
  trial = new AbortController();
  const { signal } = trial;
  const showStatus = (status: ModelStatus): void => {
    if (!signal.aborted) report({ status: describeStatus(status) ?? "Trying the model…" });
  };
  try {
    showStatus({ phase: "starting" });
    const model = await hold(source.name, await blobOf(source, showStatus));
    signal.throwIfAborted();
    const client: ModelClient = new ModelClient({
      ...modelOptions,
      source: { name: model.name, bytes: model.blob },
      onStatus: (status) => (client === workers.model ? modelOptions.onStatus?.(status) : showStatus(status)),
      onNotice: (text) => client === workers.model && modelOptions.onNotice?.(text),
    });
    signal.addEventListener("abort", () => client === workers.model || client.close());
    await checkModel(await client.open());
    signal.throwIfAborted();
    tab.setModel(model, () => runModel(model, client));
    report({});
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    cancelTrial();
    const kept = workspace.state.model?.name ?? "the shipped model";
    report({ error: `${messageOf(error)} MetaTree still uses ${kept}.` });
    return false;
  }
}

/** A model from a URL is kept as a file too, since the address may give another by the next visit, or none. */
async function blobOf(source: ModelSource, onStatus: (status: ModelStatus) => void): Promise<Blob> {
  if ("bytes" in source && source.bytes instanceof Blob) return source.bytes;
  const bytes = await readSource(source, (progress) => onStatus({ phase: "downloading", ...progress }));
  return new Blob([bytes as Uint8Array<ArrayBuffer>]);
}

/** For a file dropped on the page, where no dialog is open to show how it goes. */
export async function openModelFile(file: File): Promise<void> {
  notify({ tone: "info", text: `Trying ${file.name} as MetaTree's model.` });
  const isAdopted = await tryModel({ name: file.name, bytes: file });
  const { error } = useModelAttempt.getState();
  tab.notices.dismiss(({ text }) => text.startsWith(`Trying ${file.name}`));
  if (isAdopted)
    notify({ tone: "info", text: `MetaTree now uses ${file.name}.`, action: UNDO, until: "model" });
  else if (error) notify({ tone: "error", text: error });
}

const UNDO = { label: "Use the shipped model", run: restoreShippedModel };

export function restoreShippedModel(): void {
  cancelTrial();
  tab.setModel();
}

export function cancelTrial(): void {
  trial.abort();
  report({});
}

function report(attempt: Attempt): void {
  useModelAttempt.setState(attempt, true);
}
