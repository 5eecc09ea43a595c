import { InputError } from "../../core/input-error.ts";
import type { TableInfo } from "../../runtime/workers/protocol.ts";
import type { Study } from "../../study/problem/problem.ts";
import { notify, openDialog, tab, workspace } from "../store/app.ts";
import { lacksOf } from "../store/attempts.ts";
import type { Notice } from "../store/notices.ts";
import { open } from "../store/open.ts";
import { hold, type UserFile } from "../store/project.ts";

/** Opens the page's work again with a test file, and without the columns `leftOut`. A file that does not suit gets a dialog. */
export async function addTestFile(given?: File, leftOut: string[] = []): Promise<void> {
  if (!given) return;
  const isOpen = await open(tab, given.name, async () => {
    const test = await hold(given.name, given);
    const project = { ...tab.project(), test };
    if (test.fingerprint === project.file?.fingerprint)
      throw new InputError("It is the open table itself. A test file must hold other rows.");
    if (leftOut.length > 0) project.settings.exclude = [...(project.settings.exclude ?? []), ...leftOut];
    const isWanted = (info: TableInfo): boolean => {
      const columns = info.test?.columns ?? [];
      const { isUnlabelled, absent } = lacksOf(columns, workspace.state.study as Study);
      const suits = !isUnlabelled && absent.every((name) => leftOut.includes(name));
      if (!suits) openDialog({ kind: "second", file: given, columns });
      return suits;
    };
    return { project, origin: "change", isWanted };
  });
  if (!isOpen) return;
  // They stay among the table's notes, but one such as "its rows are copies" must not wait to be found there.
  const [text, ...notes] =
    workspace.state.study?.warnings.filter((each) => each.startsWith(`${given.name}: `)) ?? [];
  if (text) notify({ tone: "warning", text, notes });
}

export function removeTestFile(): Promise<boolean> {
  const setTest = (test?: UserFile, ...notices: Notice[]): Promise<boolean> =>
    open(tab, undefined, () => ({ project: { ...tab.project(), test }, origin: "change", notices }));
  const { test } = tab.project();
  const text = `The trees are no longer tested on ${test?.name}.`;
  return setTest(undefined, { tone: "info", text, action: { label: "Undo", run: () => setTest(test) } });
}
