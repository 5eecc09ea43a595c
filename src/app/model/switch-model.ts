import { create } from "zustand";
import { messageOf } from "../../core/input-error.ts";
import { checkModel } from "../../learners/metatree/check-model.ts";
import { ModelClient } from "../../runtime/model/client.ts";
import type { ModelSource } from "../../runtime/model/source.ts";
import { describeStatus } from "../../runtime/model/status.ts";
import { dismiss, notify } from "../store/notices.ts";
import { modelOptions, workers, workspace } from "../store/workspace.ts";

interface Attempt {
  /** What the model on trial is waiting for. */
  status?: string;
  /** Why the last model was refused. */
  error?: string;
}

export const useModelAttempt = create<Attempt>(() => ({}));

let onTrial: ModelClient | undefined;

/**
 * Tries the user's network in a worker of its own, and hands MetaTree over to it only once it has split a table.
 * Resolves to whether it did. A later call wins over one that is still under way.
 */
export async function tryModel(source: ModelSource): Promise<boolean> {
  cancelTrial();
  const client: ModelClient = new ModelClient({
    backend: modelOptions.backend,
    source,
    onStatus(status) {
      if (client === workers.model) modelOptions.onStatus?.(status);
      else if (client === onTrial) report({ status: describeStatus(status) ?? "Trying the model…" });
    },
    onNotice: (text) => client === workers.model && modelOptions.onNotice?.(text),
  });
  onTrial = client;
  try {
    await checkModel(await client.open());
  } catch (error) {
    if (client !== onTrial) return false;
    cancelTrial();
    const kept = workspace.state.model?.name ?? "the shipped model";
    report({ error: `${messageOf(error)} MetaTree still uses ${kept}.` });
    return false;
  }
  if (client !== onTrial) return false;
  onTrial = undefined;
  adopt(client, source.name);
  return true;
}

/** For a file dropped on the page, where no dialog is open to show how it goes. */
export async function openModelFile(file: File): Promise<void> {
  notify({ tone: "info", text: `Trying ${file.name} as MetaTree's model.` });
  const isAdopted = await tryModel({ name: file.name, bytes: file });
  const { error } = useModelAttempt.getState();
  dismiss(({ text }) => text.startsWith(`Trying ${file.name}`));
  if (isAdopted) notify({ tone: "info", text: `MetaTree now uses ${file.name}.`, action: UNDO });
  else if (error) notify({ tone: "error", text: error });
}

const UNDO = { label: "Use the shipped model", run: restoreShippedModel };

export function restoreShippedModel(): void {
  cancelTrial();
  adopt(new ModelClient(modelOptions));
}

export function cancelTrial(): void {
  onTrial?.close();
  onTrial = undefined;
  report({});
}

function adopt(client: ModelClient, name?: string): void {
  const old = workers.model;
  workers.model = client;
  report({});
  workspace.modelChanged(name);
  old.close();
}

function report(attempt: Attempt): void {
  useModelAttempt.setState(attempt, true);
}
