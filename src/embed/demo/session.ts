import { InputError, messageOf } from "../../core/input-error.ts";
import type { ModelStatus } from "../../runtime/model/client.ts";
import { download, fileNameOf } from "../../runtime/model/download.ts";
import type { Backend } from "../../runtime/model/session.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { AS_ATTRIBUTE, checkLearners } from "../../study/problem/spelling.ts";
import { findSample, sourceOfSample } from "../../workspace/samples.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { Mount } from "../base-element.ts";
import type { Data, DemoOptions } from "./options.ts";
import { borrowWorkers } from "./shared-workers.ts";

export interface SessionState extends WorkspaceState {
  /** Why there are no trees. */
  error?: string;
  /** Something that went wrong without taking the trees away. */
  notice?: string;
}

/** What the author and the reader ask for between them. */
type Request = Pick<DemoOptions, "settings" | "ownTrees" | "picks">;

/**
 * One demo's workspace. Where the app would undo a bad setting and carry on, this shows the error in place of the
 * trees and tells the page, since the author's attribute is still there to be mended.
 */
export class Session {
  readonly workspace: Workspace;
  readonly #base = document.baseURI;
  readonly #life = new AbortController();
  readonly #data: Data | undefined;
  readonly #emit: Mount["emit"];
  readonly #onChange: () => void;
  #source: Promise<TableSource> | undefined;
  #messages: Pick<SessionState, "error" | "notice"> = {};
  #latest: Request | undefined;
  #ownTreesShown: string | undefined;
  #picked: string | undefined;

  constructor(
    data: Data | undefined,
    backend: Backend | undefined,
    emit: Mount["emit"],
    onChange: () => void,
  ) {
    this.#data = data;
    this.#emit = emit;
    this.#onChange = onChange;
    const listener = {
      onStatus: (modelStatus: ModelStatus) => this.workspace.store.setState({ modelStatus }),
      onNotice: (notice: string) => this.#tell({ notice }),
    };
    this.workspace = new Workspace(borrowWorkers(backend, listener, this.#life.signal));
    this.#life.signal.addEventListener("abort", this.workspace.store.subscribe(onChange));
  }

  /** Its panels are those that get a card: a learner that cannot do the task steps aside. */
  get state(): SessionState {
    const { state } = this.workspace;
    const panels = this.#messages.error ? [] : state.panels.filter(({ isUnsuited }) => !isUnsuited);
    return { ...state, ...this.#messages, panels };
  }

  /** Grows the trees for these settings, and announces how that ended unless later ones have overtaken them. */
  async apply(request: Request): Promise<void> {
    const { workspace } = this;
    const { settings } = request;
    this.#latest = request;
    this.#tell({ error: undefined });
    try {
      await workspace.change(settings);
      if (!workspace.state.table && !(this.#data && (await this.#openData(this.#data, settings)))) return;
      checkLearners(workspace.state.learners, settings, AS_ATTRIBUTE);
      if (request.picks.length > 0 || this.#picked) {
        const { applyPicks } = await import("./apply-picks.ts");
        this.#picked = applyPicks(workspace, new Map(request.picks), this.#picked);
      }
      await this.#showOwnTrees(request);
      if (workspace.state.panels.length === 0)
        throw new InputError("No learner is chosen. Choose at least one.");
      await workspace.settled();
      if (this.#latest === request) this.#announceTrees();
    } catch (error) {
      if (this.#latest !== request) return;
      this.#tell({ error: messageOf(error) });
      this.#emit("copse-error", { message: messageOf(error) });
    }
  }

  /** Changes only how the trees are drawn, so nothing is announced. */
  mergeLeaves(mergeLeaves: boolean): void {
    this.workspace.store.setState(({ settings }) => ({ settings: { ...settings, mergeLeaves } }));
  }

  /** Switches to the reader's file if it is fit to learn from, and resolves to whether it was. */
  async switchTo(file: File): Promise<boolean> {
    const { name } = file;
    try {
      const isOpen = await this.workspace.open(name, { name, blob: file });
      if (isOpen) this.#tell({ notice: undefined });
      return isOpen;
    } catch (error) {
      this.#tell({ notice: `Could not use ${name}. ${messageOf(error)}` });
      // The file may have cut short the reading of the author's data.
      if (!this.workspace.state.table && this.#latest) await this.apply(this.#latest);
      return false;
    }
  }

  close(): void {
    this.#latest = undefined;
    this.#life.abort();
    this.workspace.close();
  }

  /** The download is kept for the next attempt, unless it is what failed. */
  #openData(data: Data, settings: Settings): Promise<boolean> {
    this.#source ??= Promise.all([
      sourceOf(data),
      data.test ? fileAt(data.test, "the test file") : undefined,
    ]).then(
      ([source, test]) => ({ ...source, test, options: data.read }),
      (error) => {
        this.#source = undefined;
        throw error;
      },
    );
    const sample = "sample" in data ? findSample(data.sample) : undefined;
    return this.workspace.open("the data", this.#source, settings, sample);
  }

  async #showOwnTrees(request: Request): Promise<void> {
    const { ownTrees } = request;
    if (ownTrees === this.#ownTreesShown) return;
    const trees = ownTrees ? await (await import("./own-trees.ts")).loadOwnTrees(ownTrees, this.#base) : [];
    if (this.#latest !== request) return;
    this.#ownTreesShown = ownTrees;
    this.workspace.setOwnTrees(trees);
  }

  /** A learner that cannot do the task has a result only if it was asked for by name. */
  #announceTrees(): void {
    const { panels, settings } = this.workspace.state;
    const asked = panels.filter(
      ({ configuration, isUnsuited }) => configuration && (!isUnsuited || settings.learners),
    );
    // A copy, so that a listener cannot change what is drawn.
    const results = structuredClone(
      asked.map(({ state, fitted, configuration, error }) =>
        state === "done" && fitted ? fitted.trial : { learner: configuration?.learner.id, error },
      ),
    );
    const trees = results.flatMap((result) => ("tree" in result ? [result.tree] : []));
    this.#emit("copse-fit", { trees, results });
  }

  #tell(messages: Pick<SessionState, "error" | "notice">): void {
    this.#messages = { ...this.#messages, ...messages };
    if (!this.#life.signal.aborted) this.#onChange();
  }
}

async function sourceOf(data: Data): Promise<TableSource> {
  if ("sample" in data) return sourceOfSample(findSample(data.sample));
  if ("text" in data) return { name: "inline data", blob: new Blob([data.text]) };
  return fileAt(data.url, "the data");
}

async function fileAt(url: string, what: string): Promise<TableSource> {
  return { name: fileNameOf(url), blob: new Blob([await download(url, what)]) };
}
