import { create } from "zustand";
import type { Side } from "../../study/problem.ts";
import { workspace } from "../store/workspace.ts";

/** What the user has picked in the views. It outlives a refit and a change of tab, but not the table. */
interface Picks {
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

export const usePicks = create<Picks>(() => ({}));

export const pick: (picks: Picks) => void = usePicks.setState;

workspace.store.subscribe((state, before) => {
  if (state.table !== before.table) usePicks.setState(({ view }) => ({ view }), true);
});
