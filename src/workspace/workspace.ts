import { createStore } from "zustand/vanilla";
import type { Workers } from "../runtime/workers/client.ts";
import type { TableSource } from "../runtime/workers/protocol.ts";
import type { Queries } from "../runtime/workers/queries.ts";
import type { TableHandle } from "../runtime/workers/table-handle.ts";
import type { Executor } from "../study/compare/jobs.ts";
import type { Study } from "../study/problem/problem.ts";
import { NO_TABLE_SETTINGS, type OpenProblem, problemOf, type Settings } from "../study/problem/settings.ts";
import { checkSettings } from "../study/problem/spelling.ts";
import { Background } from "./background.ts";
import { Fits } from "./fits.ts";
import { type OwnTree, ownPanel, type Result } from "./panels.ts";
import type { Sample } from "./samples.ts";
import { EMPTY_WORKSPACE, isGrowing, isSame, type Picks, type Store, type WorkspaceState } from "./state.ts";

/**
 * One table, its settings, its panels and the work under way, for the app and for each element. Whatever is
 * refused leaves the workspace as it was, and rejects with the reason, which is for the shell to show.
 * Once a problem has been studied, the settings hold the target and the goal that it was given.
 */
export class Workspace {
  readonly store: Store = createStore(() => EMPTY_WORKSPACE);
  /** Apart from the state, so that typing in a view redraws only that view. */
  readonly picks = createStore<Picks>(() => ({}));
  readonly fits = new Fits(this.store);
  readonly #workers: Pick<Workers, "learners" | "open">;
  readonly #background = new Background(this.store);
  #opening = new AbortController();
  #checking: Promise<void> | undefined;

  constructor(workers: Pick<Workers, "learners" | "open">) {
    this.#workers = workers;
  }

  get state(): WorkspaceState {
    return this.store.getState();
  }

  /** Shows that a file is on its way, in place of any other. The signal aborts if it is overtaken or cancelled. */
  expect(name: string): AbortSignal {
    this.#opening.abort();
    this.#opening = new AbortController();
    this.store.setState({ reading: { name } });
    return this.#opening.signal;
  }

  /**
   * Reads a file, and hands it to `use`, which may `adopt` it. Resolves to whether it did, and so to false if the
   * `signal` from `expect` has aborted.
   */
  async read(
    name: string,
    source: TableSource | Promise<TableSource>,
    signal: AbortSignal,
    use: (table: TableHandle) => Promise<void>,
  ): Promise<boolean> {
    const show = (reading: WorkspaceState["reading"]): void => {
      if (!signal.aborted) this.store.setState({ reading });
    };
    let table: TableHandle | undefined;
    try {
      show({ name });
      const known = this.state.learners;
      const [whole, learners] = await Promise.all([
        source,
        known.length > 0 ? known : this.#workers.learners(),
      ]);
      signal.throwIfAborted();
      this.store.setState({ learners });
      table = await this.#workers.open(whole, { signal, onProgress: (done) => show({ name, done }) });
      signal.throwIfAborted();
      await use(table);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      show(null);
      if (table !== this.state.table) table?.close();
    }
    return table === this.state.table;
  }

  /**
   * Makes a file the table once it has proved fit to learn from. Settings that name columns are cleared, unless they are
   * `given`. Of an earlier visit's `results`, those that still answer the settings are not fitted again.
   */
  async adopt(
    table: TableHandle,
    given: Partial<Settings>,
    signal: AbortSignal,
    sample: Sample | null = null,
    results: Result[] = [],
  ): Promise<void> {
    const settingsNow = (): Settings => ({ ...this.state.settings, ...NO_TABLE_SETTINGS, ...given });
    let [problem, study]: [OpenProblem?, Study?] = [];
    // The controls still work while the worker is busy.
    while (!study || !isSame(problem, problemOf(settingsNow()))) {
      problem = problemOf(settingsNow());
      study = await studyOf(table, problem, signal);
    }
    signal.throwIfAborted();
    const previous = this.state.table;
    const settings = { ...settingsNow(), ...study.problem };
    this.picks.setState(({ view }) => ({ view }), true);
    this.fits.update({ table, sample, study, settings, guess: study.guess, reading: null }, results);
    previous?.close();
  }

  /** Reads a file and adopts it. */
  open(
    name: string,
    source: TableSource | Promise<TableSource>,
    settings = {},
    sample?: Sample,
  ): Promise<boolean> {
    const signal = this.expect(name);
    return this.read(name, source, signal, (table) => this.adopt(table, settings, signal, sample));
  }

  cancelOpening(): void {
    this.#opening.abort();
    this.store.setState({ reading: null });
  }

  /** Refits the trees that the change affects. A change that leaves nothing to learn is undone. */
  async change(change: Partial<Settings>): Promise<void> {
    checkSettings(change);
    if (change.target !== undefined) this.store.setState({ guess: undefined });
    const settings = { ...this.state.settings, ...change };
    if (!this.#checking && !uncheckedProblem({ ...this.state, settings }))
      return this.fits.update({ settings });
    this.store.setState({ settings });
    this.#checking ??= this.#checkProblem();
    return this.#checking;
  }

  /** Resolves once no panel is running. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      const check = (state: WorkspaceState): void => {
        if (isGrowing(state)) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.store.subscribe(check);
      check(this.state);
    });
  }

  /** Puts a tree of the user's own beside the fitted ones, and returns its panel's id. */
  addTree(own: OwnTree): string {
    const panel = ownPanel(own);
    this.fits.update({ panels: [...this.state.panels, panel] });
    return panel.id;
  }

  /** Makes these the user's own trees. One that is already on the page keeps its panel. */
  setOwnTrees(trees: OwnTree[]): void {
    const { panels } = this.state;
    const unclaimed = new Set(panels.filter(({ configuration }) => !configuration));
    const own = trees.map((own) => {
      const panel = [...unclaimed].find(({ fitted }) => fitted?.trial.tree === own.tree) ?? ownPanel(own);
      unclaimed.delete(panel);
      return panel;
    });
    this.fits.update({ panels: [...own, ...panels.filter(({ configuration }) => configuration)] });
  }

  removeTree(panel: string): void {
    this.fits.update({ panels: this.state.panels.filter(({ id }) => id !== panel) });
  }

  /** Runs jobs on the present table until `signal` aborts, for the present problem unless given another. */
  executor(signal: AbortSignal, problem = this.state.study?.problem): Executor<Queries> {
    const { table } = this.state;
    if (!table || !problem) throw new Error("There is no table to ask.");
    return this.#background.executor(table, problem, signal);
  }

  close(): void {
    const { table } = this.state;
    this.#opening.abort();
    this.fits.suspend();
    this.store.setState(EMPTY_WORKSPACE, true);
    table?.close();
  }

  /** One check at a time, since a worker cannot be interrupted in one. Changes made meanwhile share the next. */
  async #checkProblem(): Promise<void> {
    this.fits.suspend();
    try {
      for (let problem = uncheckedProblem(this.state); problem; problem = uncheckedProblem(this.state)) {
        const { table } = this.state;
        const isStillWanted = (): boolean =>
          table === this.state.table && isSame(problem, uncheckedProblem(this.state));
        try {
          const study = await studyOf(table as TableHandle, problem);
          if (isStillWanted())
            return this.fits.update({ study, settings: { ...this.state.settings, ...study.problem } });
        } catch (error) {
          if (!isStillWanted()) continue;
          this.store.setState(({ settings, study }) => ({ settings: { ...settings, ...study?.problem } }));
          throw error;
        }
      }
    } finally {
      this.#checking = undefined;
      this.fits.update();
    }
  }
}

function studyOf(table: TableHandle, problem: OpenProblem, signal?: AbortSignal): Promise<Study> {
  return table.query({ name: "describeProblem", problem, request: undefined }, { signal });
}

/** The problem that the settings ask for, if it is not the one being studied. */
function uncheckedProblem({ table, settings, study }: WorkspaceState): OpenProblem | undefined {
  const problem = table ? problemOf(settings) : undefined;
  return isSame(problem, study?.problem) ? undefined : problem;
}
