import { InputError } from "../../core/input-error.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import { NO_LIMITS } from "../../study/problem/configuration.ts";
import { NO_TABLE_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { withDefaults } from "../../study/problem/spelling.ts";
import type { FileId, Link } from "../../workspace/link.ts";
import { findSample, type Sample } from "../../workspace/samples.ts";
import type { Attempt } from "../../workspace/workspace.ts";
import { formerReading, withoutCartBalance } from "./migrate.ts";
import { notify } from "./notices.ts";
import { openProject, type ProjectPlan } from "./open-project.ts";
import { type Notice, usePage } from "./page.ts";
import { findFile, findWork, listWork } from "./storage.ts";
import { type HeldFile, hold, idOf, nameOf, type Project, type Recent, readingOf } from "./work.ts";
import { workspace } from "./workspace.ts";

type Table = Pick<Project, "file" | "sample">;

/** Opens a file that the user has just given: for the link that waits for one, else as it was left, else afresh. */
export function loadFile(given: File, link = usePage.getState().awaited ?? null): Promise<boolean> {
  return openProject(given.name, async () => {
    const file = await hold(given.name, given);
    return link ? answerLink(link, file) : resumeOrStart({ file });
  });
}

export function loadSample({ id, label, problem }: Sample): Promise<boolean> {
  return openProject(label, () => resumeOrStart({ sample: id }, problem));
}

export function loadRecent(recent: Recent): Promise<boolean> {
  return openProject(nameOf(recent), async () => planLink((await findWork(recent.id)) ?? recent));
}

/** Opens another sheet of the page's workbook, as it was left or else afresh. */
export function loadSheet(sheet: string): Promise<boolean> {
  const { file } = usePage.getState();
  return openProject(sheet, async () => {
    const saved = (await listWork()).find(
      (work) => idOf({ file: work.file }) === idOf({ file }) && work.shape?.sheet === sheet,
    );
    return saved ? planLink(saved) : planFresh({ file, read: { sheet } });
  });
}

/** Opens the page's file, or one that was refused, with other options for reading it. */
export function reread(source: TableSource, settings: Partial<Settings>): Promise<boolean> {
  const { table, sample } = workspace.state;
  const { file, test } = usePage.getState();
  const onPage = source.blob === table?.source.blob && { sample: sample?.id, file, test };
  return openProject(source.name, async () => {
    const same = onPage || { file: await hold(source.name, source.blob) };
    return planFresh({ ...same, read: readingOf(source) }, settings);
  });
}

/** Whatever the link does not say takes its default, and never the page's or the stored work's present value. */
export async function planLink(link: Link & Partial<Recent>): Promise<ProjectPlan> {
  const [file, test, model] = await Promise.all([link.file, link.test, link.model].map(fileNamed));
  if (link.file && !file) throw new InputError("This browser no longer has it. Drop the file again.");
  const presets = file ? {} : findSample(link.sample ?? "").problem;
  const { settings, balanced, notice } = withoutCartBalance(settingsOf(link, presets));
  // An address does not say which release made it, but its table's record does.
  const work = link.trees || !file ? link : await findWork(idOf(link));
  const read = work?.format === 2 ? await formerReading({ file, read: link.read }) : link.read;
  const { sample } = link;
  const { trees = [] } = read === link.read ? link : (work ?? link);
  const project = { sample, file, test, model, read, settings: balanced ?? settings, trees };
  const notices = [
    notice ?? [],
    link.test && !test ? lackOfTestFile(link.test) : [],
    link.model && !model ? lackOfModel(link.model) : [],
  ].flat();
  const onUse = (reason: string): void =>
    notify({ tone: "warning", text: `The settings do not suit ${nameOf(project)}. ${reason}` });
  const usual = { settings: { ...settings, ...NO_TABLE_SETTINGS, ...NO_LIMITS, ...presets }, onUse };
  // Regression refuses the balanced goal. CART's option had no effect there, so its notice is dropped too.
  const unbalanced = { settings, isStored: true, fallback: usual, onUse: () => void notices.shift() };
  const run = (): void => void openProject(nameOf(project), () => planLink({ ...link, test: undefined }));
  const remedy = test && { label: "Open it without its test file", run };
  const fallback = balanced ? unbalanced : usual;
  return { project, isStored: true, keepsSettings: true, fallback, notices, remedy };
}

export function settingsOf({ settings }: Link, presets: Partial<Settings> = {}): Settings {
  return withDefaults({ ...NO_TABLE_SETTINGS, ...presets, ...settings });
}

/** Finds a file by its fingerprint: on the page, which may hold what storage could not, or else in storage. */
export async function fileNamed(id?: FileId | HeldFile): Promise<HeldFile | undefined> {
  if (!id || "blob" in id) return id;
  const { file, test, model } = usePage.getState();
  const held = [file, test, model].find((held) => held?.fingerprint === id.fingerprint);
  return held ? { ...held, name: id.name } : findFile(id);
}

function lackOfTestFile({ name }: FileId): Notice {
  return {
    tone: "warning",
    text: `The trees were tested on ${name}, which this browser does not have. Until you drop that file, they are scored on rows of their own table.`,
  };
}

function lackOfModel({ name }: FileId): Notice {
  return {
    tone: "warning",
    about: "model",
    text: `MetaTree was using ${name}, which this browser does not have. Until you drop that file, it uses the shipped model.`,
  };
}

/** Opens a file with the settings of the link that was waiting for one. If it does not suit them, the link waits on. */
async function answerLink(link: Link, file: HeldFile): Promise<ProjectPlan> {
  const { notices = [], fallback, ...plan } = await planLink({ ...link, file });
  if (link.file && link.file.fingerprint !== file.fingerprint) {
    const text = `This is not the same file as the link's ${link.file.name}, so the trees may differ. The link's settings apply.`;
    notices.push({ tone: "warning", text });
  }
  const run = (): void => void loadFile(new File([file.blob], file.name), null);
  // A file that does not suit the link is refused, so the fallback to default settings is taken out.
  const own = fallback?.isStored ? { ...fallback, fallback: undefined } : undefined;
  return { ...plan, notices, fallback: own, remedy: { label: "Open it without the link", run } };
}

/** Opening a table again must not undo what was done with it. */
export async function resumeOrStart(table: Table, presets?: Partial<Settings>): Promise<ProjectPlan> {
  const saved = await findWork(idOf(table));
  if (!saved) return planFresh(table, presets);
  const { notices = [], ...plan } = await planLink({ ...saved, ...table });
  const run = (): void => void openProject(nameOf(saved), async () => planFresh(table, presets));
  const text = `${nameOf(saved)} is as you left it.`;
  notices.push({ tone: "info", text, action: { label: "Start afresh", run }, isPassing: true });
  return { ...plan, notices, bringsTrees: true };
}

/** The page's model, and those of its settings that name no columns, carry over. */
function planFresh(
  table: Table & Pick<Project, "read" | "test">,
  settings: Partial<Settings> = {},
): ProjectPlan {
  const project = { ...table, model: usePage.getState().model, settings, trees: [] };
  return { project, bringsTrees: true, fallback: withoutLimits(project) };
}

/** A limit that was set for a larger table must not keep a smaller one from opening. */
function withoutLimits(project: Project): Attempt["fallback"] {
  if (workspace.state.settings.minLeaf === undefined) return undefined;
  const onUse = (reason: string): void =>
    notify({
      tone: "warning",
      text: `${nameOf(project)} opened without the limit on rows in a leaf. ${reason}`,
    });
  return { settings: { ...project.settings, minLeaf: undefined }, onUse };
}
