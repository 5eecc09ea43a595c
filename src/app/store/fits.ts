import { messageOf } from "../../core/input-error.ts";
import type { LearnerInfo } from "../../learners/learner.ts";
import type { FitRequest, Study } from "../../runtime/queries/fitting.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import { fitOptionsOf, isSwitchedOn } from "../../workspace/settings.ts";
import { type AppState, NETWORK_LEARNER, type Panel, updatePanel, useApp } from "./state.ts";
import { modelWait } from "./workers.ts";

interface Run {
  table: TableHandle;
  key: string;
  controller: AbortController;
  settled: Promise<void>;
}

/** Each learner's latest fit. Only this one may write to the learner's panel. */
const runs = new Map<string, Run>();

/** Applies `change` and, in the same update, brings the panels in line with it. Then fits whatever is missing. */
export function refit(change: Partial<AppState> = {}): void {
  const next = { ...useApp.getState(), ...change };
  const { table, study, settings, learners, panels: before } = next;
  if (!table || !study) {
    useApp.setState(change);
    return;
  }
  const keyOf = (panel: Panel): string => JSON.stringify(requestOf(panel, study));
  const isCurrent = (panel: Panel): boolean =>
    runs.get(panel.id)?.table === table && runs.get(panel.id)?.key === keyOf(panel);

  const panels = learners
    .filter((learner) => isSwitchedOn(learner, settings) && learner.tasks.includes(study.task))
    .map((learner): Panel => {
      const fresh = runningPanel(learner, table.source.name, next);
      const old = before.find((panel) => panel.id === learner.id);
      if (old && isCurrent(fresh)) return old;
      if (!old?.fitted || !predictsSameThing(old, study)) return fresh;
      const { fitted, fittedFor } = old;
      return { ...fresh, fitted, fittedFor, state: fittedFor === keyOf(fresh) ? "done" : "running" };
    });

  for (const id of runs.keys()) {
    if (!panels.some((panel) => panel.id === id && isCurrent(panel))) abandon(id);
  }
  useApp.setState({ ...change, panels });

  const missing = panels.filter((panel) => panel.state === "running" && !runs.has(panel.id));
  for (const panel of missing) if (panel.id !== NETWORK_LEARNER) start(table, requestOf(panel, study));
  // The network's runtime is a large download, which must not hold up the first tree.
  const firstTree = missing.map((panel) => runs.get(panel.id)?.settled).find(Boolean);
  for (const panel of missing)
    if (panel.id === NETWORK_LEARNER) start(table, requestOf(panel, study), firstTree);
}

/** Marks every tree as out of date, until the next `refit`. */
export function suspendFits(): void {
  for (const id of runs.keys()) abandon(id);
  useApp.setState(({ panels }) => ({ panels: panels.map((panel) => ({ ...panel, state: "running" })) }));
}

/** Stops what is running. A search that has a tree to show still hands it over. */
export function stopFits(): void {
  for (const { id, state } of useApp.getState().panels) {
    if (state !== "running") continue;
    runs.get(id)?.controller.abort();
    updatePanel(id, { state: "error", error: "Stopped.", progress: undefined });
  }
}

export function retryFit(id: string): void {
  abandon(id);
  refit();
}

function runningPanel(learner: LearnerInfo, source: string, { settings, model }: AppState): Panel {
  const { id, label, description } = learner;
  const panel: Panel = {
    id,
    label,
    description,
    source,
    options: fitOptionsOf(learner, settings),
    state: "running",
  };
  if (id !== NETWORK_LEARNER) return panel;
  if (model) {
    // Learners ignore this option, but every result is kept by its options, so none outlives its model.
    panel.options.modelStamp = model.stamp;
    panel.note = `Model: ${model.name}.`;
  }
  return { ...panel, ...modelWait };
}

function requestOf({ id, options }: Panel, { problem }: Study): FitRequest {
  return { problem, learner: id, options };
}

function predictsSameThing({ fitted }: Panel, study: Study): boolean {
  return fitted?.trial.tree.target.name === study.problem.target && fitted.trial.tree.task === study.task;
}

function start(table: TableHandle, request: FitRequest, after?: Promise<void>): void {
  const id = request.learner;
  const key = JSON.stringify(request);
  const controller = new AbortController();
  const update = (change: Partial<Panel>): void => {
    if (runs.get(id)?.controller === controller) updatePanel(id, change);
  };
  const run = async (): Promise<void> => {
    const { signal } = controller;
    try {
      if (after) await after;
      const fitted = await table.queue("fit", request, {
        signal,
        keepPartial: true,
        onProgress: (progress) => update({ progress }),
      });
      // A search that was cut short is not the answer to its request.
      update({
        state: "done",
        fitted,
        fittedFor: signal.aborted ? undefined : key,
        progress: undefined,
        error: undefined,
      });
    } catch (error) {
      if (!signal.aborted) update({ state: "error", error: messageOf(error), progress: undefined });
    }
  };
  runs.set(id, { table, key, controller, settled: run() });
}

function abandon(id: string): void {
  runs.get(id)?.controller.abort();
  runs.delete(id);
}
