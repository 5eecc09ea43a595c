import { type ModelOptions, type ModelStatus, parseBackend } from "../../runtime/model/client.ts";
import { describeStatus } from "../../runtime/model/status.ts";
import { Workers } from "../../runtime/workers/client.ts";
import { notify } from "./notices.ts";
import { NETWORK_LEARNER, type Panel, updatePanel } from "./state.ts";

export const forcedBackend = parseBackend(new URLSearchParams(location.search).get("backend"));

type Wait = Pick<Panel, "status" | "progress">;

/** How far the model has loaded. That outlasts any one fit, so a new panel starts from it. */
export let modelWait: Wait = {};

export const modelOptions: ModelOptions = {
  backend: forcedBackend,
  onStatus(status) {
    modelWait = describeWait(status);
    updatePanel(NETWORK_LEARNER, modelWait);
  },
  onNotice: (text) => notify({ tone: "warning", text }),
};

export const workers = new Workers(modelOptions);

function describeWait(model: ModelStatus): Wait {
  const progress =
    model.phase === "downloading" && model.total ? { done: model.loaded / model.total } : undefined;
  return { status: describeStatus(model), progress };
}
