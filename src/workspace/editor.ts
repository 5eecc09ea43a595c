import { createStore } from "zustand/vanilla";
import { messageOf } from "../core/input-error.ts";
import type { Fitted, Queries } from "../runtime/workers/queries.ts";
import type { Executor } from "../study/compare/jobs.ts";
import { describeEdit, describeScores } from "../study/edit/edit-wording.ts";
import type { Edit } from "../study/edit/editing.ts";
import { nameByRule } from "../tree/names.ts";
import type { Tree } from "../tree/tree.ts";
import { isSame, type Panel } from "./state.ts";
import type { Workspace } from "./workspace.ts";

export interface EditorState {
  /** The trees that undo and redo go to, the nearest last. */
  past: Tree[];
  future: Tree[];
  /** What a cut that is being dragged would give. */
  preview?: Fitted;
  /** Stops the edit that is under way. */
  working?: AbortController;
  /** What the last step did, or why it was refused. */
  outcome?: { text: string; isRefusal?: boolean };
}

type Step = (run: Executor<Queries>, present: Fitted) => Promise<Partial<EditorState> & { fitted?: Fitted }>;

/** Adds a panel with an editable copy of a tree, counted on the training rows, and resolves to its id. */
export async function addCopy(workspace: Workspace, { label }: Panel, origin: Tree): Promise<string> {
  const run = workspace.executor(new AbortController().signal);
  const { tree } = (await run("editAndScore", { tree: origin, edit: { recount: true } })).trial;
  const stem = label.replace(/(\.json| \(edited( \d+)?\))$/i, "");
  let name = `${stem} (edited)`;
  for (let copy = 2; workspace.state.panels.some((panel) => panel.label === name); copy++)
    name = `${stem} (edited ${copy})`;
  return workspace.addTree({ name, tree, origin });
}

/** Edits one panel's tree, a step at a time and in the order asked. A step that is refused changes nothing. */
export class TreeEditor {
  readonly store = createStore<EditorState>(() => ({ past: [], future: [] }));
  readonly #workspace: Workspace;
  readonly #panel: string;
  #queue = Promise.resolve();
  /** A preview that is last in the queue and has not started, so that a later one can take its place. */
  #waiting: { edit: Edit } | undefined;

  constructor(workspace: Workspace, panel: string) {
    this.#workspace = workspace;
    this.#panel = panel;
  }

  edit(edit: Edit): Promise<void> {
    return this.#enqueue(async (run, { trial }) => {
      // The tree takes over its segments' names, which would otherwise be left behind with their old rules.
      const tree = nameByRule(trial.tree, this.#workspace.state.settings.segments);
      const fitted = await run("editAndScore", { tree, edit });
      const outcome = { text: describeEdit(edit, trial, fitted.trial) };
      if (isSame(fitted.trial.tree.nodes, tree.nodes)) return { outcome };
      return { fitted, outcome, past: [...this.store.getState().past, trial.tree], future: [] };
    });
  }

  /** Shows what an edit would give, without making it. Of those asked for while a step runs, only the last is tried. */
  preview(edit: Edit): Promise<void> {
    if (this.#waiting) {
      this.#waiting.edit = edit;
      return this.#queue;
    }
    const waiting = { edit };
    return this.#enqueue(async (run, { trial }) => {
      const preview = await run("editAndScore", { tree: trial.tree, edit: waiting.edit });
      return { preview, outcome: undefined };
    }, waiting);
  }

  undo(): Promise<void> {
    return this.#travel("past", "future", "Undone.");
  }

  redo(): Promise<void> {
    return this.#travel("future", "past", "Redone.");
  }

  #travel(to: "past" | "future", from: "past" | "future", done: string): Promise<void> {
    return this.#enqueue(async (run, { trial }) => {
      const history = this.store.getState();
      const tree = history[to].at(-1);
      if (!tree) return {};
      const fitted = await run("scoreSavedTree", tree);
      const outcome = { text: `${done} ${describeScores(trial, fitted.trial)}` };
      return { fitted, outcome, [to]: history[to].slice(0, -1), [from]: [...history[from], trial.tree] };
    });
  }

  #enqueue(step: Step, waiting?: { edit: Edit }): Promise<void> {
    this.#waiting = waiting;
    this.#queue = this.#queue.then(async () => {
      if (this.#waiting === waiting) this.#waiting = undefined;
      const present = this.#present();
      if (!present) return;
      const working = new AbortController();
      this.store.setState({ working });
      const { fitted, ...change } = await step(this.#workspace.executor(working.signal), present).catch(
        (error): Awaited<ReturnType<Step>> => ({
          outcome: { text: working.signal.aborted ? "Stopped." : messageOf(error), isRefusal: true },
        }),
      );
      // The settings may have changed meanwhile, and with them the rows that the step was scored on.
      const isCurrent = this.#present() === present;
      if (fitted && isCurrent) this.#workspace.fits.replace(this.#panel, fitted);
      this.store.setState({ preview: undefined, working: undefined, ...(isCurrent && change) });
    });
    return this.#queue;
  }

  #present(): Fitted | undefined {
    return this.#workspace.state.panels.find(({ id, state }) => id === this.#panel && state === "done")
      ?.fitted;
  }
}
