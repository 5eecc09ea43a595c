import type { Fitted } from "../../runtime/workers/queries.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Unfolding } from "../../views/diagram/outline.ts";
import type { Panel } from "../../workspace/state.ts";
import { workspace } from "../store/app.ts";

/** The tree that is being looked at or taken away. */
export interface Subject {
  panel: Panel;
  fitted: Fitted;
  /** Whether it was refitted with the held-out rows too. */
  allRows?: boolean;
  /** How the user has folded it, if they have. */
  unfolding?: Unfolding;
  /** The editor draws every leaf, whatever the page does. */
  isInEditor?: boolean;
}

/** What is exported is what is shown, so it follows the switch that merges leaves. */
export function treeToExport(subject: Subject): Tree {
  const { tree } = subject.fitted.trial;
  return mergesLeaves(subject) ? simplify(tree) : tree;
}

export function mergesLeaves({ isInEditor }: Subject): boolean {
  return !isInEditor && workspace.state.settings.mergeLeaves;
}

export function withoutExtension(fileName: string): string {
  return fileName.replace(/(?<=.)(\.([a-z]{2,4}|parquet))?(\.gz)?$/i, "");
}

/** "penguins-cart-all-rows". */
export function fileStem({ panel, fitted, allRows }: Subject): string {
  const { configuration, origin } = panel;
  if (!configuration && !origin) return withoutExtension(panel.source);
  const { learner, options } = fitted.trial.tree;
  const table = withoutExtension(workspace.state.table?.source.name ?? panel.source);
  return [table, options.startedFrom, learner, allRows && "all-rows"].filter(Boolean).join("-");
}
