// A file that is like the open table may be a new table, a test file or rows to predict.
import type { ColumnInfo, TableInfo } from "../../runtime/workers/protocol.ts";
import { ranks } from "../../study/problem/goal-options.ts";
import type { Study } from "../../study/problem/problem.ts";
import { matchName } from "../../table/find-column.ts";
import { loadFile, resumeOrStart } from "./load-table.ts";
import { openProject } from "./open-project.ts";
import { type Notice, openDialog, usePage } from "./page.ts";
import { projectOnPage } from "./remember.ts";
import { type HeldFile, hold, nameOf, type Project } from "./work.ts";
import { workspace } from "./workspace.ts";

/**
 * Opens a file as a table, and offers it as a test file if it could be one. The user is asked first if it has no target,
 * or if opening it would set aside a goal or a test file of theirs.
 */
export function offerFile(given: File): Promise<boolean> {
  if (usePage.getState().awaited || !workspace.state.table) return loadFile(given);
  return openProject(given.name, async () => {
    const file = await hold(given.name, given);
    const { notices = [], ...plan } = await resumeOrStart({ file });
    const isWanted = ({ columns }: TableInfo): boolean => {
      const { study } = workspace.state;
      const before = projectOnPage();
      // Under the open table's name, it is that table corrected.
      if (!study || file.name === nameOf(before) || file.fingerprint === before.file?.fingerprint)
        return true;
      const { isUnlabelled, absent } = lacksOf(columns, study);
      const isLike = absent.length + Number(isUnlabelled) < (study.features.length + 1) / 2;
      const hasOwnGoal = ranks(study.problem) || typeof study.problem.costs === "object";
      if (isLike && (isUnlabelled || hasOwnGoal || before.test)) {
        openDialog({ kind: "second", file: given, columns });
        return false;
      }
      if (isLike && absent.length === 0) notices.push(offerToTest(before, file));
      return true;
    };
    return { ...plan, notices, isWanted };
  });
}

/** What keeps a file with these columns from testing the trees. */
export function lacksOf(columns: ColumnInfo[], study: Study): { isUnlabelled: boolean; absent: string[] } {
  const names = columns.map(({ name }) => name);
  const target = matchName(names, study.problem.target);
  return {
    isUnlabelled: !columns.some(({ name, isBlank }) => name === target && !isBlank),
    absent: study.features.map(({ name }) => name).filter((name) => matchName(names, name) === undefined),
  };
}

function offerToTest(project: Project, test: HeldFile): Notice {
  const name = nameOf(project);
  const run = (): void => void openProject(name, async () => ({ project: { ...project, test } }));
  return {
    tone: "info",
    text: `${test.name} has the columns of ${name}.`,
    action: { label: "Test that table's trees on it", run },
    isPassing: true,
  };
}
