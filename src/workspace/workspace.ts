import { createStore } from "zustand/vanilla";
import { InputError } from "../core/input-error.ts";
import type { Workers } from "../runtime/workers/client.ts";
import type { TableInfo, TableSource } from "../runtime/workers/protocol.ts";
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
import { asStored } from "./settings.ts";
import { EMPTY_WORKSPACE, isGrowing, isSame, type Picks, type Store, type WorkspaceState } from "./state.ts";

/** The settings with which to try a table. */
export interface Attempt {
  /** Settings that name columns are cleared, unless they are among these. */
  settings?: Partial<Settings>;
  /** They come from a link, saved work or a project file, and so mean what `asStored` says. */
  isStored?: boolean;
  /** Takes over if `settings`, which a link may have brought from another table, do not suit this one. */
  fallback?: Attempt & { onUse: (reason: string) => void };
}

export interface TableOpening extends Attempt {
  /** What to call the file while it is on its way. */
  name: string;
  source: TableSource | Promise<TableSource>;
  sample?: Sample;
  /** From an earlier visit. Those that still answer the settings are not fitted again. */
  results?: Result[];
  /** Asked once the file has been read. If not, the workspace stays as it was. */
  isWanted?: (info: TableInfo) => boolean;
}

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

  /** Makes a file the table once it has proved fit to learn from. Resolves to false if it was overtaken or unwanted. */
  async open(opening: TableOpening, signal = this.expect(opening.name)): Promise<boolean> {
    const { name, sample = null, results = [] } = opening;
    const onProgress = (done: number): void => {
      if (!signal.aborted) this.store.setState({ reading: { name, done } });
    };

    let table: TableHandle | undefined;
    try {
      const known = this.state.learners;
      const [source, learners] = await Promise.all([
        opening.source,
        known.length > 0 ? known : this.#workers.learners(),
      ]);
      signal.throwIfAborted();
      table = await this.#workers.open(source, { signal, onProgress });
      if (!signal.aborted && opening.isWanted?.(table.info) === false) this.cancelOpening();
      signal.throwIfAborted();
      const { study, settings } = await this.#firstStudy(table, opening, signal);
      signal.throwIfAborted();
      const previous = this.state.table;
      const suggestedTargets = study.likelyTargets;
      this.picks.setState(({ view }) => ({ view }), true);
      this.fits.update(
        { table, sample, study, settings, suggestedTargets, learners, reading: null },
        results,
      );
      previous?.close();
      return true;
    } catch (error) {
      table?.close();
      if (signal.aborted) return false;
      this.store.setState({ reading: null });
      throw error;
    }
  }

  cancelOpening(): void {
    this.#opening.abort();
    this.store.setState({ reading: null });
  }

  /** Refits the trees that the change affects. A change that leaves nothing to learn is undone. */
  async change(change: Partial<Settings>): Promise<void> {
    checkSettings(change);
    if (change.target !== undefined) this.store.setState({ suggestedTargets: [] });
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

  async #firstStudy(
    table: TableHandle,
    { settings = {}, isStored, fallback }: Attempt,
    signal: AbortSignal,
  ): Promise<{ study: Study; settings: Settings }> {
    const given = isStored ? withTodaysNames(asStored(settings, table.info), table.info) : settings;
    const settingsNow = (): Settings => ({ ...this.state.settings, ...NO_TABLE_SETTINGS, ...given });
    for (;;) {
      const problem = problemOf(settingsNow());
      try {
        const study = await studyOf(table, problem, signal);
        // The controls still work while the worker is busy.
        if (isSame(problem, problemOf(settingsNow())))
          return { study, settings: { ...settingsNow(), ...study.problem } };
      } catch (error) {
        if (!fallback || !(error instanceof InputError)) throw error;
        const usual = await this.#firstStudy(table, fallback, signal);
        fallback.onUse(error.message);
        return usual;
      }
    }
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

/** Stored settings may name a column that is no longer read, such as pandas' index, or that has been renamed. */
function withTodaysNames(settings: Partial<Settings>, { formerNames }: TableInfo): Partial<Settings> {
  if (formerNames.length === 0) return settings;
  const today = new Map(formerNames.map(({ name, renamed }) => [name, renamed]));
  const one = (name: string): string => today.get(name) ?? name;
  const all = (names?: string[]) =>
    names?.flatMap((name) => (today.has(name) ? (today.get(name) ?? []) : name));
  const { target, weight, splitBy, include, exclude } = settings;
  return {
    ...settings,
    target: target && one(target),
    weight: weight && one(weight),
    splitBy: splitBy && { ...splitBy, column: one(splitBy.column) },
    include: all(include),
    exclude: all(exclude),
  };
}

function studyOf(table: TableHandle, problem: OpenProblem, signal?: AbortSignal): Promise<Study> {
  return table.query({ name: "describeProblem", problem, request: undefined }, { signal });
}

/** The problem that the settings ask for, if it is not the one being studied. */
function uncheckedProblem({ table, settings, study }: WorkspaceState): OpenProblem | undefined {
  const problem = table ? problemOf(settings) : undefined;
  return isSame(problem, study?.problem) ? undefined : problem;
}
