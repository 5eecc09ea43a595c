import { createStore, type StoreApi, useStore } from "zustand";
import type { Side } from "../study/problem/problem.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { useShell } from "./shell.ts";

/** What the user has picked in the views. It outlives a refit and a change of tab, but not the table. */
export interface Picks {
  view?: string;
  side?: Side;
  /** The number of the row that is traced. */
  row?: number;
  /** What has been typed over that row's values, by column. */
  typed?: ReadonlyMap<string, string>;
  x?: string;
  y?: string;
  regrow?: boolean;
}

const stores = new WeakMap<Workspace, StoreApi<Picks>>();

export function usePicks(): [picks: Picks, pick: (change: Picks) => void] {
  const { workspace } = useShell();
  const store = stores.get(workspace) ?? newStore(workspace);
  return [useStore(store), store.setState];
}

function newStore(workspace: Workspace): StoreApi<Picks> {
  const store = createStore<Picks>(() => ({}));
  workspace.store.subscribe((state, before) => {
    if (state.table !== before.table) store.setState(({ view }) => ({ view }), true);
  });
  stores.set(workspace, store);
  return store;
}
