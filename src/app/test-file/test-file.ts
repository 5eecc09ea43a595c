import { InputError } from "../../core/input-error.ts";
import type { TableInfo } from "../../runtime/workers/protocol.ts";
import type { Study } from "../../study/problem/problem.ts";
import { notify } from "../store/notices.ts";
import { lacksOf } from "../store/offer-file.ts";
import { openProject } from "../store/open-project.ts";
import { openDialog } from "../store/page.ts";
import { projectOnPage } from "../store/remember.ts";
import { hold } from "../store/work.ts";
import { workspace } from "../store/workspace.ts";

/** Opens the page's work again with a test file, and without the columns `leftOut`. A file that does not suit gets a dialog. */
export async function addTestFile(given: File, leftOut: string[] = []): Promise<void> {
  const isOpen = await openProject(given.name, async () => {
    const test = await hold(given.name, given);
    const project = { ...projectOnPage(), test };
    if (test.fingerprint === project.file?.fingerprint)
      throw new InputError("It is the open table itself. A test file must hold other rows.");
    if (leftOut.length > 0)
      project.settings = { ...project.settings, exclude: [...(project.settings.exclude ?? []), ...leftOut] };

    const isWanted = (info: TableInfo): boolean => {
      const columns = info.test?.columns ?? [];
      const { isUnlabelled, absent } = lacksOf(columns, workspace.state.study as Study);
      const suits = !isUnlabelled && absent.every((name) => leftOut.includes(name));
      if (!suits) openDialog({ kind: "second", file: given, columns });
      return suits;
    };
    return { project, name: given.name, isWanted };
  });
  if (!isOpen) return;
  // They stay among the table's notes, but one such as "its rows are copies" must not wait to be found there.
  const [text, ...notes] =
    workspace.state.study?.warnings.filter((each) => each.startsWith(`${given.name}: `)) ?? [];
  if (text) notify({ tone: "warning", about: "table", text, notes });
}

export function removeTestFile(): Promise<boolean> {
  const project = projectOnPage();
  const name = workspace.state.table?.source.name ?? "";
  const run = (): void =>
    void openProject(name, async () => ({ project: { ...projectOnPage(), test: project.test } }));
  const text = `The trees are no longer tested on ${project.test?.name}.`;
  return openProject(name, async () => ({
    project: { ...project, test: undefined },
    notices: [{ tone: "info", text, action: { label: "Undo", run }, isPassing: true }],
  }));
}
