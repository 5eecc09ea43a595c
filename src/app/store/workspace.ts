import type { OptionValue } from "../../learners/learner.ts";
import { type ModelOptions, parseBackend } from "../../runtime/model/client.ts";
import { Workers } from "../../runtime/workers/client.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { notify, notifyError } from "./notices.ts";

export { useWorkspace } from "../../screens/shell.ts";

export const forcedBackend = parseBackend(new URLSearchParams(location.search).get("backend"));

export const modelOptions: ModelOptions = {
  backend: forcedBackend,
  onStatus: (modelStatus) => workspace.store.setState({ modelStatus }),
  onNotice: (text) => notify({ tone: "warning", text }),
};

export const workers = new Workers(modelOptions);

export const workspace = new Workspace(workers);

export function changeSettings(change: Partial<Settings>): void {
  workspace.change(change).catch(notifyError);
}

export function changeOption(learner: string, name: string, value: OptionValue): void {
  const { options } = workspace.state.settings;
  changeSettings({ options: { ...options, [learner]: { ...options[learner], [name]: value } } });
}
