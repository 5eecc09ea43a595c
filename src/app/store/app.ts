// The one tab that this page is, joined to the real browser. Nothing else in the store holds any state of its own.
import { useStore } from "zustand";
import type { OptionValue } from "../../learners/learner.ts";
import { type ModelOptions, parseBackend } from "../../runtime/model/client.ts";
import { Workers } from "../../runtime/workers/client.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { modelSwitch } from "./model.ts";
import { type Page, Tab } from "./tab.ts";

export { useWorkspace } from "../../screens/shell.ts";

const backend = parseBackend(new URLSearchParams(location.search).get("backend"));
export const modelOptions: ModelOptions = {
  backend,
  onStatus: (modelStatus) => workspace.store.setState({ modelStatus }),
  onNotice: (text) => notify({ tone: "warning", text, until: "model" }),
};
export const workers = new Workers(modelOptions);
export const workspace = new Workspace(workers);
export const runModel = modelSwitch(workers, workspace, modelOptions);

export const tab = new Tab(workspace, {
  location,
  history,
  otherTabs: new BroadcastChannel("copse-tables"),
  engine: `${import.meta.url} ${backend}`,
  runModel,
  // It is only a request, and a page that is not served securely cannot make it.
  persist: () => void navigator.storage?.persist().catch(() => undefined),
});

export const { openDialog } = tab;
export const { notify, notifyError } = tab.notices;

export function usePage<Part>(select: (page: Page) => Part): Part {
  return useStore(tab.page, select);
}

export function changeSettings(change: Partial<Settings>): void {
  workspace.change(change).catch(notifyError);
}

export function changeOption(learner: string, name: string, value: OptionValue): void {
  const { options } = workspace.state.settings;
  changeSettings({ options: { ...options, [learner]: { ...options[learner], [name]: value } } });
}
