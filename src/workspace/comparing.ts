import { messageOf } from "../core/input-error.ts";
import { compare, type Findings, findingsOf, withReference } from "../study/compare/compare.ts";
import { isGrowing, type WorkspaceState } from "./state.ts";
import type { Workspace } from "./workspace.ts";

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
    if (!comparison || isGrowing(state)) return;
    const run = workspace.executor(signal);
    compare(run, comparison, { signal, onChange: show })
      .then((findings) => (hasReference(state) ? withReference(run, comparison, findings, signal) : findings))
      .then(show, (error) => show(findingsOf(comparison, undefined, { error: messageOf(error) })));
  }

  const unsubscribe = store.subscribe((state, before) => {
    const isRefitted = state.comparison !== before.comparison || isGrowing(state) !== isGrowing(before);
    if (isRefitted || hasReference(state) !== hasReference(before)) restart(state);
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
