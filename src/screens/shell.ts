import { type ComponentType, createContext, use } from "react";
import { useStore } from "zustand";
import type { Trial } from "../study/compare/trial.ts";
import type { Settings } from "../study/problem/settings.ts";
import type { Panel, Picks, WorkspaceState } from "../workspace/state.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What the app, or one element, hands to its screens. */
export interface Shell {
  workspace: Workspace;
  /** A change that is refused is for the shell to explain. */
  changeSettings: (change: Partial<Settings>) => void;
  /** Buttons that save what a tree's table of leaves shows, in a shell that saves files. */
  LeafDownloads?: ComponentType<{ trial: Trial; positive?: string }>;
  /** More buttons for the card of an element's tree. A notebook adds one to edit it. */
  CardButtons?: ComponentType<{ panel: Panel }>;
}

export const ShellContext = createContext<Shell | null>(null);

export function useShell(): Shell {
  const shell = use(ShellContext);
  if (!shell) throw new Error("A screen must be drawn inside a ShellContext.");
  return shell;
}

export function useWorkspace<Part>(select: (state: WorkspaceState) => Part): Part {
  return useStore(useShell().workspace.store, select);
}

export function usePicks(): [picks: Picks, pick: (change: Picks) => void] {
  const { picks } = useShell().workspace;
  return [useStore(picks), picks.setState];
}
