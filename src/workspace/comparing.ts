import { messageOf } from "../core/input-error.ts";
import { compare, type Findings, findingsOf, withReference } from "../study/compare/compare.ts";
import { isFitting, isGrowing, type WorkspaceState } from "./state.ts";
import type { Workspace } from "./workspace.ts";

/** Folds can end faster than their figures can be read, and a page that is drawing holds up the next. */
const REDRAW_MS = 200;

/**
 * Keeps the workspace's `findings` in step with its trees, until the function that it returns is called.
 * It stands apart so that the statistics are downloaded only where they are shown.
 */
export function keepComparing(workspace: Workspace): () => void {
  const { store } = workspace;
  let latest = new AbortController();

  function restart(state: WorkspaceState): void {
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    const { comparison } = state;
    const show = (findings?: Findings): void => {
      if (!signal.aborted) store.setState({ findings });
    };
    show(comparison && findingsOf(comparison));
    // Scoring while a tree grows would take the worker's time, and add it to that tree's.
    if (!comparison || isFitting(state)) return;
    const run = workspace.executor(signal);
    // While the model loads, the other learners' folds get a head start. Their answers are remembered, not shown.
    if (isGrowing(state)) return void compare(run, comparison, { signal }).catch(() => undefined);
    let redraw: ReturnType<typeof setTimeout> | undefined;
    let soFar: Findings;
    const onChange = (findings: Findings): void => {
      soFar = findings;
      redraw ??= setTimeout(() => {
        redraw = undefined;
        show(soFar);
      }, REDRAW_MS);
    };
    compare(run, comparison, { signal, onChange })
      .finally(() => clearTimeout(redraw))
      .then((findings) => {
        show(findings);
        return hasReference(state) ? withReference(run, comparison, findings, signal) : findings;
      })
      .then(show, (error) => show(findingsOf(comparison, undefined, { error: messageOf(error) })));
  }

  const unsubscribe = store.subscribe((state, before) => {
    const hasChanged = [isGrowing, isFitting, hasReference].some((is) => is(state) !== is(before));
    if (hasChanged || state.comparison !== before.comparison) restart(state);
  });
  restart(workspace.state);
  return () => {
    unsubscribe();
    latest.abort();
  };
}

/** Whether the findings have a forest, or will. */
export function hasReference({ settings }: WorkspaceState): boolean {
  return settings.reference !== false;
}
