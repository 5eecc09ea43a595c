import { InputError, messageOf } from "../../core/input-error.ts";
import type { TableInfo, TableSource } from "../../runtime/workers/protocol.ts";
import { matchName } from "../../table/find-column.ts";
import { fileColumnsOf } from "../../table/formula/inputs.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import { findSample, sourceOfSample } from "../../workspace/samples.ts";
import { type Attempt, attemptsAt, type Origin } from "./attempts.ts";
import { asSet } from "./merge.ts";
import { formerReading } from "./migrate.ts";
import type { Notice } from "./notices.ts";
import {
  idOf,
  isOwn,
  isSameFile,
  nameOf,
  type Project,
  readingOf,
  sheetOf,
  type UserFile,
} from "./project.ts";
import { findBlob, listProjects, readResults } from "./storage.ts";
import type { Tab } from "./tab.ts";

/** A project on its way to the page. */
export interface Opening {
  project: Project;
  origin: Origin;
  /** The user's trees come along from the table before, if this one has their columns. */
  bringsTrees?: boolean;
  /** What to say once it is open. */
  notices?: Notice[];
  /** What to offer if it is refused. Settings that do not suit the table then refuse it, and do not give way. */
  remedy?: Notice["action"];
  /** Asked once the file has been read. If not, the page stays as it was. */
  isWanted?: (info: TableInfo) => boolean;
}

/**
 * The one way that a table comes onto the page. Resolves to whether it did: a later call overtakes this one even while
 * `find` is at work. A refusal becomes a notice. Without a `name`, it goes by that of the table.
 */
export async function open(
  tab: Tab,
  name: string | undefined,
  find: (signal: AbortSignal) => Promise<Opening | undefined> | Opening,
): Promise<boolean> {
  const { workspace, notices } = tab;
  const signal = workspace.expect(name ?? "the table");
  const stale = notices.store.getState().filter(({ until }) => until !== "dismissed");
  let remedy: Notice["action"];
  try {
    const opening = await find(signal);
    if (!opening || signal.aborted) return false;
    const sample = opening.project.file ? null : findSample(opening.project.sample ?? "");
    name ??= sample?.label ?? nameOf(opening.project);
    const said = opening.notices ?? [];
    const { project, records } = await withFiles(tab, opening.project, said);
    const source = (async (): Promise<TableSource> => {
      const { blob } = sample ? await sourceOfSample(sample) : (project.file as TableSource);
      // A stored type or order for a column that is gone gives a warning, and the work still opens.
      const test = project.test as TableSource | undefined;
      const whole = { name: nameOf(project), blob, options: project.read, test, isLenient: true };
      remedy = opening.remedy ?? remedyFor(tab, opening, whole);
      return whole;
    })();

    return await workspace.read(name, source, signal, async (table) => {
      if (opening.isWanted?.(table.info) === false) return;
      const read = described(project, table.info);
      const saved =
        records.find(({ id }) => id === read.id) ?? records.find((each) => sheetOf(each) === sheetOf(read));
      const placed = { ...read, id: saved?.id ?? idOf(read) };
      const results = await readResults(placed, tab.browser.engine);
      const attempts = attemptsAt(tab, { ...opening, project }, table.info, saved);
      said.push(
        ...(await firstThatSuits(attempts, (settings) =>
          workspace.adopt(table, settings, signal, sample, results),
        )),
      );
      notices.dismiss((notice) => stale.includes(notice));
      finish(tab, { ...opening, project: placed }, saved);
      for (const notice of said) notices.notify(notice);
    });
  } catch (error) {
    if (signal.aborted) return false;
    workspace.cancelOpening();
    notices.dismiss(({ tone }) => tone === "error");
    const text = `Could not use ${name ?? "the table"}. ${messageOf(error).replace(`${name}: `, "")}`;
    notices.notify({ tone: "error", text, action: remedy });
    return false;
  }
}

/** A file with its contents: from the page, which may hold what storage could not, or else from storage. */
export async function withBlob(tab: Tab, file?: UserFile): Promise<UserFile | undefined> {
  if (!file || file.blob) return file;
  const { project, model } = tab.state;
  const held = [project?.file, project?.test, model].find((held) => held?.fingerprint === file.fingerprint);
  const blob = held?.blob ?? (await findBlob(file));
  return blob && { ...file, blob };
}

/** Finds a project's files, and the records of its table's sheets. `said` gains a warning for each file that is lacking. */
async function withFiles(tab: Tab, given: Project, said: Notice[]) {
  const [file, test, model] = await Promise.all(
    [given.file, given.test, given.model].map((each) => withBlob(tab, each)),
  );
  if (given.file && !file) throw new InputError("This browser no longer has it. Drop the file again.");
  const lacking = "which this browser does not have. Until you drop that file,";
  if (given.test && !test) {
    const text = `The trees were tested on ${given.test.name}, ${lacking} they are scored on rows of their own table.`;
    said.push({ tone: "warning", until: "table", text });
  }
  if (given.model && !model) {
    const text = `MetaTree was using ${given.model.name}, ${lacking} it uses the shipped model.`;
    said.push({ tone: "warning", until: "model", text });
  }
  const records = (await listProjects()).filter((each) => isSameFile(each, given));
  const id = given.id ?? idOf(given);
  // An earlier release's link may leave its sheet unsaid, and then that release's record tells which it was.
  const own = records.find((each) => each.id === id);
  const named = {
    ...given,
    file,
    read: readingOf({ ...given.read, sheet: given.read?.sheet ?? own?.read?.sheet }),
  };
  const read = own?.format === 2 ? await formerReading(named) : named.read;
  return { project: { ...named, test, model, read, id }, records };
}

/** A workbook's sheet is named wherever there is a choice, so that one sheet is one table however it was reached. */
function described(project: Project, { rows, columns, sheet, sheets = [] }: TableInfo): Project {
  const read = sheets.length > 1 ? { ...project.read, sheet } : project.read;
  return { ...project, read, shape: { rows, columns: columns.map(({ name }) => name), sheet } };
}

function remedyFor(tab: Tab, opening: Opening, source: TableSource): Notice["action"] {
  const { project, origin } = opening;
  // The review is of the table, and could not put a fault in its test file right.
  if (!source.test && source.blob.size > 0)
    return { label: "Review the file", run: () => tab.openDialog({ kind: "data", source }) };
  if (!source.test || origin === "change") return undefined;
  const run = () => open(tab, undefined, () => ({ origin, project: { ...project, test: undefined } }));
  return { label: "Open it without its test file", run };
}

/** Resolves to what there is to say of the attempt that worked. */
async function firstThatSuits(
  attempts: Attempt[],
  adopt: (settings: Attempt["settings"]) => Promise<void>,
): Promise<Notice[]> {
  let refusal: unknown;
  for (const { settings, noticeFor } of attempts) {
    try {
      await adopt(settings);
      return [noticeFor?.(messageOf(refusal)) ?? []].flat();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Gives the table that has just opened its trees and model, and starts to keep it. */
function finish(tab: Tab, { project, origin, bringsTrees }: Opening, saved?: Project): void {
  const { project: before, keeping } = tab.state;
  const isSameTable = before?.id === project.id;
  const { trees: present = [] } = tab.project();
  const brought =
    before && !isSameTable ? present.filter((own) => bringsTrees && suits(own, project)) : present;
  if (before && !isSameTable) {
    // A tree that was dropped ahead of its table does not also stay behind.
    const trees = present.filter((own) => !brought.includes(own) || suits(own, before));
    if (trees.length < present.length) void tab.save({ ...before, trees }, before);
    offerWayBack(tab);
  }
  // Stored trees that this tab has already seen must not come back if it has since edited or removed them.
  const seen = (isSameTable ? before : saved)?.trees;
  tab.workspace.setOwnTrees(asSet(isSameTable ? present : asSet(seen, brought), project.trees));
  tab.setModel(project.model);
  const opened = tab.project(project);
  const bases = {
    record: opened,
    change: isSameTable ? before : undefined,
    import: undefined,
    new: undefined,
  };
  const isStored = saved !== undefined && !(isSameTable && keeping === "lost");
  tab.keep(opened, isStored, isStored && bases[origin] ? { ...bases[origin], trees: seen } : undefined);
  const staysPlain = tab.browser.history.state?.isFirstSample && origin === "record" && !isOwn(opened);
  if (!staysPlain) tab.writeAddress();
}

/** Offers to reopen the table that is leaving the page, if it could not be stored. */
export function offerWayBack(tab: Tab): void {
  const { project, keeping } = tab.state;
  if (!project || keeping !== "lost") return;
  tab.notices.notify({
    tone: "warning",
    until: "table",
    text: `This browser has not kept ${nameOf(project)}.`,
    action: {
      label: "Go back to it",
      run: () => open(tab, undefined, () => ({ project, origin: "import" })),
    },
  });
}

function suits({ tree }: OwnTree, { shape }: Project): boolean {
  return fileColumnsOf([tree.target, ...neededColumns(tree)]).every(
    ({ name }) => matchName(shape?.columns ?? [], name) !== undefined,
  );
}
