import { remembered } from "../../core/remembered.ts";
import type { Problem } from "../../study/problem/problem.ts";
import { nameByRule } from "../../tree/names.ts";
import { simplify } from "../../tree/simplify.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Subject } from "../../workspace/card.ts";
import { workspace } from "../store/app.ts";

export type { Subject };

/** What is exported is what is shown, so it follows the switch that merges leaves, and has the segments' names. */
export function treeToExport(subject: Subject): Tree {
  return nameByRule(treeAsShown(subject), workspace.state.settings.segments);
}

export function treeAsShown(subject: Subject): Tree {
  const { tree } = subject.fitted.trial;
  return mergesLeaves(subject) ? simplify(tree) : tree;
}

/** With the rows as they were held out for this tree. */
export function problemOf({ allRows }: Pick<Subject, "allRows">): Problem | undefined {
  const problem = workspace.state.study?.problem;
  return problem && allRows ? withAllRows(problem) : problem;
}

const withAllRows = remembered((problem: Problem): Problem => ({ ...problem, testShare: 0 }));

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
