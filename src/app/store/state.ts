import { create } from "zustand";
import type { FitOptions, LearnerInfo, Progress } from "../../learners/learner.ts";
import type { Fitted, Study } from "../../runtime/queries/fitting.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import type { Sample } from "../../workspace/samples.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../workspace/settings.ts";

/** The learner that waits for the model. */
export const NETWORK_LEARNER = "metatree";

/** One tree's place on the page. */
export interface Panel {
  /** The learner's id. */
  id: string;
  label: string;
  description: string;
  /** The name of the file that the tree comes from. */
  source: string;
  options: FitOptions;
  state: "running" | "done" | "error";
  /** The latest tree. Unless the state is `done`, it answers earlier settings. */
  fitted?: Fitted;
  /** The request that `fitted` answers. */
  fittedFor?: string;
  progress?: Progress;
  /** What a running panel is waiting for. */
  status?: string;
  error?: string;
  /** Set on a tree that was opened from its JSON, whose id is then not a learner's. */
  isSaved?: true;
  /** A line for the footer, such as why a saved tree was not scored. */
  note?: string;
}

export interface Notice {
  tone: "info" | "warning" | "error";
  text: string;
  action?: { label: string; run: () => void };
}

export type OpenDialog = { kind: "data"; source: TableSource } | { kind: "elsewhere" | "learners" };

export interface AppState {
  learners: LearnerInfo[];
  table: TableHandle | null;
  /** Set while the table is one of the samples. */
  sample: Sample | null;
  /** The file that is being read. The table stays until it proves usable. */
  reading: { name: string; done?: number } | null;
  settings: Settings;
  study: Study | null;
  /** One for each learner that is switched on and suits the task. */
  panels: Panel[];
  savedPanels: Panel[];
  /** The name of the table in the browser's storage. */
  remembered: string | null;
  /** The user's own network, while MetaTree runs that. `stamp` tells apart two that share a name. */
  model: { name: string; stamp: number } | null;
  isStarting: boolean;
  /** Whatever is not needed for the first tree waits for this before it downloads. */
  hasHadTree: boolean;
  notices: Notice[];
  dialog: OpenDialog | null;
}

export const useApp = create<AppState>(() => ({
  learners: [],
  table: null,
  sample: null,
  reading: null,
  settings: DEFAULT_SETTINGS,
  study: null,
  panels: [],
  savedPanels: [],
  remembered: null,
  model: null,
  isStarting: true,
  hasHadTree: false,
  notices: [],
  dialog: null,
}));

export function openDialog(dialog: OpenDialog | null): void {
  useApp.setState({ dialog });
}

export function updatePanel(id: string, change: Partial<Panel>): void {
  useApp.setState(({ panels }) => ({
    panels: panels.map((panel) => (panel.id === id ? { ...panel, ...change } : panel)),
  }));
}
