import { InputError } from "../../core/input-error.ts";
import { leavesCsv } from "../../export/leaves.ts";
import type { Queries } from "../../runtime/workers/queries.ts";
import type { Executor } from "../../study/compare/jobs.ts";
import { download } from "../../ui/download.ts";
import { workspace } from "../store/app.ts";
import { treeToExport } from "./exported.ts";
import { fileStem, problemOf, type Subject } from "./subject.ts";

export async function saveLeaves(subject: Subject): Promise<void> {
  const table = await executorFor(subject)("tabulateLeaves", treeToExport(subject));
  download(`${fileStem(subject)}-leaves.csv`, leavesCsv(table), "text/csv");
}

/** Runs jobs on the rows as they were held out for this tree. */
export function executorFor(subject: Subject, signal = new AbortController().signal): Executor<Queries> {
  if (subject.panel.state !== "done")
    throw new InputError("This tree is being replaced. Try again once it has grown.");
  return workspace.executor(signal, problemOf(subject));
}
