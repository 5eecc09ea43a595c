// Each way in which the user asks for a table. Opening one again must not undo what was done with it.
import type { TableInfo, TableSource } from "../../runtime/workers/protocol.ts";
import { ranks } from "../../study/problem/goal-options.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import type { Sample } from "../../workspace/samples.ts";
import { lacksOf } from "./attempts.ts";
import type { Notice } from "./notices.ts";
import { type Opening, open } from "./open.ts";
import { hold, isSameFile, nameOf, type Project, sheetOf, type UserFile } from "./project.ts";
import { listProjects } from "./storage.ts";
import type { Tab } from "./tab.ts";

type Table = Pick<Project, "file" | "sample" | "read" | "id">;

/** Opens a file for the link that waits for one, else as it was left, else afresh. */
export function openFile(tab: Tab, given: File, link = tab.state.awaited ?? null): Promise<boolean> {
  return open(tab, given.name, async () => {
    const file = await hold(given.name, given);
    if (!link) return resumeOrStart(tab, { file });
    const text = `This is not the same file as the link's ${link.file?.name}, so the trees may differ. The link's settings apply.`;
    return {
      project: { ...link, file },
      origin: "record",
      notices: link.file && link.file.fingerprint !== file.fingerprint ? [{ tone: "warning", text }] : [],
      remedy: { label: "Open it without the link", run: () => openFile(tab, given, null) },
    };
  });
}

/**
 * As `openFile`, but a file may also be meant to test the trees or to be predicted. The user is asked first if it has no
 * target for a tree that could predict it, or if opening it would set aside a goal or a test file of theirs.
 */
export function offerFile(tab: Tab, given: File): Promise<boolean> {
  if (tab.state.awaited || !tab.state.project) return openFile(tab, given);
  return open(tab, given.name, async () => {
    const file = await hold(given.name, given);
    const { notices = [], ...opening } = await resumeOrStart(tab, { file });
    const isWanted = ({ columns }: TableInfo): boolean => {
      const { study } = tab.workspace.state;
      const before = tab.project();
      // Under the open table's name, it is that table corrected.
      if (!study || file.name === nameOf(before) || file.fingerprint === before.file?.fingerprint)
        return true;
      const { isLike, isUnlabelled, absent } = lacksOf(columns, study);
      const hasOwnGoal = ranks(study.problem) || typeof study.problem.costs === "object";
      const isForOwnTree = before.trees?.some(({ tree }) => {
        const features = neededColumns(tree);
        const lacks = lacksOf(columns, { target: tree.target, features });
        return features.length > 0 && lacks.isUnlabelled && lacks.absent.length === 0;
      });
      if (isForOwnTree || (isLike && (isUnlabelled || hasOwnGoal || before.test))) {
        tab.openDialog({ kind: "second", file: given, columns });
        return false;
      }
      if (isLike && absent.length === 0) notices.push(offerToTest(tab, before, file));
      return true;
    };
    return { ...opening, notices, isWanted };
  });
}

function offerToTest(tab: Tab, project: Project, test: UserFile): Notice {
  const run = () => open(tab, undefined, () => ({ project: { ...project, test }, origin: "import" }));
  const text = `${test.name} has the columns of ${nameOf(project)}.`;
  return { tone: "info", text, action: { label: "Test that table's trees on it", run } };
}

export function openSample(tab: Tab, { id, label }: Sample): Promise<boolean> {
  return open(tab, label, () => resumeOrStart(tab, { sample: id }));
}

export function openSaved(tab: Tab, listed: Project): Promise<boolean> {
  return open(tab, nameOf(listed), async () => {
    const project = (await listProjects()).find(({ id }) => id === listed.id) ?? listed;
    return { project, origin: "record" };
  });
}

/** Opens another sheet of the page's workbook, as it was left or else afresh. */
export function openSheet(tab: Tab, sheet: string): Promise<boolean> {
  const { file } = tab.project();
  return open(tab, sheet, async () => {
    const project = await findSheet(file, sheet);
    return project
      ? { project: { ...project, file }, origin: "record" }
      : afresh(tab, { file, read: { sheet } });
  });
}

export async function findSheet(file: UserFile | undefined, sheet: string): Promise<Project | undefined> {
  return (await listProjects()).find((saved) => isSameFile(saved, { file }) && sheetOf(saved) === sheet);
}

/**
 * Opens the page's file, or one that was refused, with other options for reading it and other choices of columns.
 * Another sheet keeps all else that was saved with it.
 */
export function reread(tab: Tab, { name, blob, options: read }: TableSource, choices: Partial<Settings>) {
  const present = tab.project();
  const isOnPage = blob === tab.workspace.state.table?.source.blob;
  return open(tab, name, async () => {
    const isSameSheet = isOnPage && (read?.sheet ?? sheetOf(present)) === sheetOf(present);
    const file = isOnPage ? present.file : await hold(name, blob);
    const before = isSameSheet ? present : read?.sheet && (await findSheet(file, read.sheet));
    if (!before) return afresh(tab, { file, read }, choices);
    const settings = isSameSheet ? choices : { ...before.settings, ...choices };
    return { project: { ...before, file, read, settings }, origin: "change" };
  });
}

/** A workbook resumes on the sheet that was used last. */
async function resumeOrStart(tab: Tab, table: Table): Promise<Opening> {
  const saved = (await listProjects()).find((each) => isSameFile(each, table));
  if (!saved) return afresh(tab, table);
  const same = { ...table, id: saved.id, read: saved.read?.sheet ? { sheet: saved.read.sheet } : undefined };
  const action = { label: "Start afresh", run: () => open(tab, undefined, () => afresh(tab, same)) };
  const notices: Notice[] = [{ tone: "info", text: `${nameOf(saved)} is as you left it.`, action }];
  return { project: { ...saved, ...table }, origin: "record", notices, bringsTrees: true };
}

function afresh(tab: Tab, table: Table, settings: Partial<Settings> = {}): Opening {
  return { project: { ...table, model: tab.state.model, settings }, origin: "new", bringsTrees: true };
}
