import { remembered } from "../../core/remembered.ts";
import type { Problem } from "../../study/problem/problem.ts";
import type { Subject } from "../../workspace/card.ts";
import { workspace } from "../store/app.ts";

export type { Subject };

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
