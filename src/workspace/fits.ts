import { messageOf } from "../core/input-error.ts";
import { usesModel } from "../learners/learner.ts";
import type { Fitted } from "../runtime/workers/queries.ts";
import type { TableHandle } from "../runtime/workers/table-handle.ts";
import type { Configuration } from "../study/problem/configuration.ts";
import type { Study } from "../study/problem/problem.ts";
import { EDITED, type Tree } from "../tree/tree.ts";
import { comparisonOf, panelsFor, type Result, requestOf, unscored } from "./panels.ts";
import type { Panel, Store, WorkspaceState } from "./state.ts";

interface Run {
  table: TableHandle;
  request: string;
  controller: AbortController;
  settled: Promise<void>;
}

/** Keeps the panels in line with the settings. Only a panel's latest run may write to it. */
export class Fits {
  readonly #store: Store;
  readonly #runs = new Map<string, Run>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Applies `change` and, in the same update, brings the panels in line with it. Then fits whatever is missing. */
  update(change: Partial<WorkspaceState> = {}, results?: Result[]): void {
    const next = { ...this.#store.getState(), ...change };
    const { table, study } = next;
    if (!table || !study) {
      this.#store.setState(change);
      return;
    }
    const isCurrent = (panel: Panel): boolean => {
      const run = this.#runs.get(panel.id);
      return run?.table === table && run.request === requestOf(panel, study);
    };
    const panels = panelsFor(next, isCurrent, results);
    for (const id of this.#runs.keys()) {
      if (!panels.some((panel) => panel.id === id && isCurrent(panel))) this.#abandon(id);
    }

    const missing = panels.filter(({ id, state }) => state === "running" && !this.#runs.has(id));
    const needsModel = ({ configuration }: Panel): boolean => usesModel(configuration);
    // The network's runtime is a large download, which must not hold up the first tree.
    const [firstTree] = missing
      .filter((panel) => !needsModel(panel))
      .map((panel) => this.#start(panel, table, study));
    for (const panel of missing.filter(needsModel)) this.#start(panel, table, study, firstTree);
    this.#show(panels, change);
  }

  /** Marks every tree as out of date, until the next `update`. */
  suspend(): void {
    for (const id of this.#runs.keys()) this.#abandon(id);
    this.#change(({ isUnsuited }) => !isUnsuited, { state: "running" });
  }

  /** Stops the learners that are running. A search that has a tree to show still hands it over. */
  stop(): void {
    const isFitting = ({ state, configuration }: Panel): boolean =>
      state === "running" && configuration !== undefined;
    for (const { id } of this.#store.getState().panels.filter(isFitting))
      this.#runs.get(id)?.controller.abort();
    this.#change(isFitting, { state: "error", error: "Stopped.", progress: undefined });
  }

  retry(id: string): void {
    this.#abandon(id);
    this.update();
  }

  /** Gives a panel of the user's own another tree, which has been scored on the present problem. */
  replace(id: string, fitted: Fitted): void {
    this.#change((panel) => panel.id === id, { fitted });
  }

  #start(panel: Panel, table: TableHandle, study: Study, after?: Run): Run {
    const { id, configuration, fitted } = panel;
    const { problem } = study;
    const request = requestOf(panel, study);
    const controller = new AbortController();
    const { signal } = controller;
    const write = (change: Partial<Panel>): void => {
      if (this.#runs.get(id)?.controller === controller) this.#change((other) => other.id === id, change);
    };

    const grow = async (request: Configuration): Promise<Fitted> => {
      if (after) await after.settled;
      const onProgress = (progress: number): void => write({ progress });
      return table.query({ name: "fit", problem, request }, { signal, keepPartial: true, onProgress });
    };
    const score = (tree: Tree): Promise<Partial<Panel>> =>
      table.query({ name: "scoreSavedTree", problem, request: tree }, { signal }).then(
        // The worker sends back a copy, but storage tells an edit by the tree's being another object.
        (fitted) => ({ fitted: { ...fitted, trial: { ...fitted.trial, tree } }, note: noteOn(tree, table) }),
        (error) => ({
          fitted: unscored(tree),
          note: `Not scored on ${(table.source.test ?? table.source).name}. ${messageOf(error)}`,
        }),
      );
    const work: Promise<Partial<Panel> | undefined> = configuration
      ? grow(configuration).then((fitted) => ({ fitted, fittedFor: signal.aborted ? undefined : request }))
      : Promise.resolve(fitted && score(fitted.trial.tree));
    const settled = work.then(
      (result) => write({ ...result, state: "done", progress: undefined, error: undefined }),
      (error) => {
        if (!signal.aborted) write({ state: "error", error: messageOf(error), progress: undefined });
      },
    );
    const run = { table, request, controller, settled };
    this.#runs.set(id, run);
    return run;
  }

  #abandon(id: string): void {
    this.#runs.get(id)?.controller.abort();
    this.#runs.delete(id);
  }

  #change(applies: (panel: Panel) => boolean, change: Partial<Panel>): void {
    this.#show(
      this.#store.getState().panels.map((panel) => (applies(panel) ? { ...panel, ...change } : panel)),
    );
  }

  #show(panels: Panel[], change: Partial<WorkspaceState> = {}): void {
    const { study, comparison } = { ...this.#store.getState(), ...change };
    this.#store.setState({
      ...change,
      panels,
      comparison: study ? comparisonOf(study, panels, comparison) : undefined,
    });
  }
}

function noteOn(tree: Tree, { source }: TableHandle): string {
  return tree.learner === EDITED
    ? "Edited by hand with the test rows in view, so this score may flatter it. It takes no part in the verdict."
    : `Scored on ${(source.test ?? source).name}, whose test rows it may have seen. It takes no part in the verdict.`;
}
