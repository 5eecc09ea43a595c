import { createStore } from "zustand/vanilla";
import type { ColumnInfo, TableSource } from "../../runtime/workers/protocol.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import type { Settings } from "../../study/problem/settings.ts";
import type { Subject } from "../../workspace/card.ts";
import { ownTreesOf } from "../../workspace/panels.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type AddressBar, addressWriter } from "./address.ts";
import { Notices } from "./notices.ts";
import { isOwn, nameOf, type Project, type UserFile } from "./project.ts";
import { listProjects, type SavedProject, storeModel, storeProject, storeResult } from "./storage.ts";

/** What a tab needs of its browser, besides IndexedDB. */
export interface Browser extends AddressBar {
  otherTabs: Pick<BroadcastChannel, "postMessage" | "onmessage">;
  /** Names the build and the backend, for which alone a stored result holds. */
  engine: string;
  /** Has MetaTree run the user's model, or without one the shipped model. */
  runModel(model?: UserFile): void;
  /** Asks that the storage is not cleared to make room. */
  persist(): void;
}

export type OpenDialog =
  | { kind: "data"; source: TableSource }
  | { kind: "second"; file: File; columns: ColumnInfo[] }
  | { kind: "report" | "code"; subject: Subject }
  | { kind: "embed"; panel?: string }
  | { kind: "elsewhere" | "learners" | "saved" };

export interface Page {
  /** The open table's, as it was last handed to storage. */
  project?: Project;
  /** Nothing more is written of a project that is `lost`, until `keepAgain`. */
  keeping: "unstored" | "stored" | "lost";
  /** MetaTree's, unless it is the shipped one. It may come before any table. */
  model?: UserFile;
  /** A link whose table has yet to come. */
  awaited?: Project;
  /** The table only stands in for one that a link did not name, and nothing has been changed since. */
  isStandIn?: boolean;
  /** The tables in the browser's storage, the latest first. */
  saved: SavedProject[];
  dialog?: OpenDialog;
}

/** One tab of the app. It writes the project in its workspace to its address and to storage, as that changes. */
export class Tab {
  readonly page = createStore<Page>(() => ({ keeping: "unstored", saved: [] }));
  readonly notices = new Notices();
  readonly workspace: Workspace;
  readonly browser: Browser;
  readonly writeAddress: () => void;
  #table: TableHandle | null = null;
  #isLooking = false;

  constructor(workspace: Workspace, browser: Browser) {
    this.workspace = workspace;
    this.browser = browser;
    this.writeAddress = addressWriter(browser, () =>
      this.state.project ? this.project() : (this.state.awaited ?? { settings: {} }),
    );
    workspace.store.subscribe((state, before) => this.#follow(state, before));
  }

  get state(): Page {
    return this.page.getState();
  }

  /** The open table's project as it is now. */
  project(files = this.state.project): Project {
    const { sample, settings, study, panels } = this.workspace.state;
    // The settings may hold a change that has yet to be checked, so the study's problem comes first.
    const checked = { ...settings, ...study?.problem };
    // An absent list would bring back the sample's own exclusions, so an empty one is written.
    if (sample?.problem.exclude) checked.exclude ??= [];
    return { ...files, model: this.state.model, settings: checked, trees: ownTreesOf(panels) };
  }

  readonly openDialog = (dialog?: OpenDialog): void => this.page.setState({ dialog });

  /** Starts to keep the table that the workspace has just opened. `base` is as for `storeProject`. */
  keep(project: Project, isStored: boolean, base?: Project): void {
    this.#table = this.workspace.state.table;
    const keeping = isStored ? "stored" : "unstored";
    if (this.state.dialog && "subject" in this.state.dialog) this.openDialog();
    this.page.setState({ project: undefined, keeping, awaited: undefined, isStandIn: false });
    void this.save(project, base);
  }

  /** Stores all of the project as it is on the page, as when room has been made for one that was lost. */
  keepAgain(): void {
    this.notices.end("storage");
    if (this.state.project) this.keep(this.project(), false);
  }

  /** Shows a link's settings on the open table, without storing them over the table's own. */
  async lookAt(settings: Partial<Settings>): Promise<void> {
    this.#isLooking = true;
    await this.workspace.change(settings).catch(this.notices.notifyError);
    this.#isLooking = false;
  }

  /** `run` is for a model that is running already. */
  setModel(model?: UserFile, run?: () => void): void {
    if (!run && model?.fingerprint === this.state.model?.fingerprint) return;
    this.page.setState({ model });
    this.notices.end("model");
    if (run) run();
    else this.browser.runModel(model);
  }

  /** Leaves the page with no table, no trees and the shipped model: to wait for a link's table, if one is given. */
  close(awaited?: Project): void {
    this.#table = null;
    this.page.setState({ project: undefined, keeping: "unstored", awaited });
    this.setModel();
    this.workspace.close();
    this.writeAddress();
  }

  async listAgain(): Promise<void> {
    this.page.setState({ saved: await listProjects() });
  }

  /** Tells every tab that the list of tables has changed. Where `forgotten` has no id, all are gone. */
  announce(forgotten?: { id?: string }): Promise<void> {
    this.browser.otherTabs.postMessage({ forgotten });
    return this.listAgain();
  }

  async save(project: Project, base?: Project): Promise<void> {
    const { keeping, project: before } = this.state;
    const isFirst = keeping === "unstored";
    const isWritten = keeping !== "lost" && (!isFirst || isOwn(project));
    this.page.setState({ project, ...(isWritten && { keeping: isOwn(project) ? "stored" : "unstored" }) });
    if (!isWritten) return;
    const isOpen = (): boolean => this.state.project?.id === project.id;
    const fault = await storeProject(project, { isFirst, base }).then(
      (isThere) => !isThere && isOwn(project) && isOpen() && "This browser's copy has been deleted",
      causeOf,
    );
    if (fault && isOpen()) this.page.setState({ keeping: "lost" });
    if (fault) return this.#warn(fault, nameOf(project));
    if (isFirst) this.browser.persist();
    if (isFirst || !isOwn(project)) void this.announce();
    const { model } = project;
    if (model && model !== before?.model)
      await storeModel(project, model).catch((error) => this.#warn(causeOf(error), model.name));
  }

  #follow(state: WorkspaceState, before: WorkspaceState): void {
    const { project: base, keeping } = this.state;
    if (!base || state.table !== this.#table) return;
    if (state.settings !== before.settings) {
      this.notices.end("change");
      this.page.setState({ isStandIn: false });
    }
    const project = this.project();
    const [trees, kept] = [project, base].map(({ trees = [] }) => trees);
    if (
      (["settings", "study", "model"] as const).some((part) => state[part] !== before[part]) ||
      trees.length !== kept.length ||
      trees.some(({ name, tree }, index) => tree !== kept[index].tree || name !== kept[index].name)
    ) {
      void this.save(project, this.#isLooking ? { ...base, settings: project.settings } : base);
      this.writeAddress();
    }
    for (const { configuration, fitted, fittedFor } of keeping === "stored" ? state.panels : []) {
      if (!configuration || !fittedFor || before.panels.some((panel) => panel.fitted === fitted)) continue;
      const result = { learner: configuration.learner.id, fitted, fittedFor };
      storeResult(project, this.browser.engine, result).catch(() => undefined); // It is then fitted again.
    }
  }

  #warn(cause: string, name: string): void {
    this.notices.notify({
      tone: "warning",
      until: "storage",
      text: `${cause}, so a reload may not bring back ${name}. To be safe, save it as a project file.`,
      action: { label: "Saved work", run: () => this.openDialog({ kind: "saved" }) },
    });
  }
}

function causeOf(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "The browser's storage is full" : "The browser would not store your work";
}
