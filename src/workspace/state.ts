import type { StoreApi } from "zustand/vanilla";
import { type LearnerInfo, usesModel } from "../learners/learner.ts";
import type { ModelStatus } from "../runtime/model/client.ts";
import type { Fitted } from "../runtime/workers/queries.ts";
import type { TableHandle } from "../runtime/workers/table-handle.ts";
import type { Findings } from "../study/compare/compare.ts";
import type { Comparison } from "../study/compare/comparison.ts";
import type { Configuration } from "../study/problem/configuration.ts";
import type { Side, Study } from "../study/problem/problem.ts";
import { DEFAULT_SETTINGS, type Settings } from "../study/problem/settings.ts";
import type { Tree } from "../tree/tree.ts";
import type { Sample } from "./samples.ts";

/** One tree's place on the page. */
export interface Panel {
  /** The panel's own, and never a learner's. It lasts as long as the panel does. */
  id: string;
  label: string;
  description: string;
  /** The name of the file that the tree comes from. */
  source: string;
  /** How the tree is grown. A tree of the user's own, edited or dropped, has none, and belongs to no learner. */
  configuration?: Configuration;
  /** For an edited tree, the one that it started from. */
  origin?: Tree;
  state: "running" | "done" | "error";
  /** The latest tree. Unless the state is `done`, it answers earlier settings. */
  fitted?: Fitted;
  /** The request that `fitted` answers. A search that was cut short answers none. */
  fittedFor?: string;
  /** From 0 to 1, while running. */
  progress?: number;
  error?: string;
  /** Its learner is switched on but cannot do the task, which `error` says. */
  isUnsuited?: boolean;
  /** A line for the footer, such as why a saved tree was not scored. */
  note?: string;
}

export interface WorkspaceState {
  learners: LearnerInfo[];
  table: TableHandle | null;
  /** Set while the table is one of the samples. */
  sample: Sample | null;
  /** The file that is being read. The table stays until it proves usable. */
  reading: { name: string; done?: number } | null;
  settings: Settings;
  /** Set if the target was an unsure guess, until the user chooses one. */
  guess?: Study["guess"];
  study: Study | null;
  /** The user's own trees, and then one for each learner that is switched on. */
  panels: Panel[];
  /** The learners' finished trees. It is the same object for as long as they are the same. */
  comparison?: Comparison;
  /** How they compare, where `keepComparing` has been called. */
  findings?: Findings;
  /** The user has stopped the background work. That lasts until the next fit. */
  isPaused: boolean;
  /** The user's own network, while that is in use. `stamp` tells apart two that share a name. */
  model: { name: string; stamp: number } | null;
  modelStatus?: ModelStatus;
}

/** What the user has picked in the views. It outlives a refit and a change of tab, but not the table. */
export interface Picks {
  view?: string;
  side?: Side;
  /** The label of the tree whose leaves are listed. */
  tree?: string;
  /** The node that is explained or dragged, as child numbers from the root. */
  node?: number[];
  /** The number of the row that is traced. */
  row?: number;
  /** Whether that is a row of the test file, and not of the table. */
  inTestFile?: boolean;
  /** What has been typed over that row's values, by column. */
  typed?: ReadonlyMap<string, string>;
  x?: string;
  y?: string;
  regrow?: boolean;
  /** What grows along the curve. */
  by?: "Leaves" | "Depth" | "Trees";
}

export type Store = StoreApi<WorkspaceState>;

export const EMPTY_WORKSPACE: WorkspaceState = {
  learners: [],
  table: null,
  sample: null,
  reading: null,
  settings: DEFAULT_SETTINGS,
  study: null,
  panels: [],
  isPaused: false,
  model: null,
};

export function isGrowing({ panels }: WorkspaceState): boolean {
  return panels.some(({ state }) => state === "running");
}

/** Whether a growing tree needs a table worker now. One that waits for the model to load leaves them idle. */
export function isFitting({ panels, modelStatus }: WorkspaceState): boolean {
  const isLoading = modelStatus?.phase === "downloading" || modelStatus?.phase === "starting";
  return panels.some(
    ({ state, configuration }) => state === "running" && !(isLoading && usesModel(configuration)),
  );
}

/** Equality for plain JSON whose keys come in one order. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The table's own columns, and then those of the formulas. */
export function columnsOf({ table, study }: Pick<WorkspaceState, "table" | "study">): Study["formulas"] {
  return [...(table?.info.columns ?? []), ...(study?.formulas ?? [])];
}
