import { messageOf } from "../../core/input-error.ts";
import { columnsIn, SETTINGS } from "../../study/problem/settings.ts";
import { AS_PARAMETER, checkLearners } from "../../study/problem/spelling.ts";
import { findSample, SAMPLES, type Sample, sourceOfSample } from "../../workspace/samples.ts";
import { isSame } from "../../workspace/state.ts";
import { settingsOf } from "./attempts.ts";
import { readLink } from "./link.ts";
import { asStored, withoutCartBalance } from "./migrate.ts";
import { offerWayBack, open, withBlob } from "./open.ts";
import { idOf, type Project } from "./project.ts";
import { listProjects } from "./storage.ts";
import type { Tab } from "./tab.ts";

/** Shows what the address says, once `ready`. A file that the user drops meanwhile comes first. */
export async function followAddress(tab: Tab, ready?: Promise<void>): Promise<void> {
  const faults: string[] = [];
  const noting = <Value>(check: () => Value): Value | undefined => {
    try {
      return check();
    } catch (error) {
      faults.push(messageOf(error));
    }
  };
  const link = readLink(new URL(tab.browser.location.href), (fault) => faults.push(fault));
  const { sample } = link;
  if (sample !== undefined) link.sample = (noting(() => findSample(sample)) ?? SAMPLES[0]).id;
  await show(tab, link, ready);
  const { learners } = tab.workspace.state;
  if (learners.length > 0)
    noting(() => checkLearners(learners, withoutCartBalance(settingsOf(link)).settings, AS_PARAMETER));
  for (const fault of faults)
    tab.notices.notify({ tone: "warning", text: `Part of the link had no effect. ${fault}` });
}

async function show(tab: Tab, link: Project, ready?: Promise<void>): Promise<void> {
  const { workspace, page } = tab;
  const { table } = workspace.state;
  if (table && isOnPage(tab, link)) {
    workspace.cancelOpening();
    return tab.lookAt(asStored(settingsOf(link), table.info));
  }
  // These hold even for a file that is dropped before the first table has opened.
  const holdSettings = () => workspace.change(settingsOf({ settings: link.settings }));
  if (!table) void holdSettings();
  const namesNone = !link.file && link.sample === undefined;
  page.setState({ awaited: link.file || (namesNone && columnsOf(link).length > 0) ? link : undefined });

  const isOpen = await open(tab, undefined, async (signal) => {
    await ready;
    const isPlain = Object.values({ ...link.settings, ...link, settings: undefined }).every(
      (part) => part === undefined,
    );
    const project = await (isPlain ? latestOrFirst(tab) : withTable(tab, link));
    if (project || signal.aborted) return project && { project, origin: "record" };
    offerWayBack(tab);
    tab.close(link);
    await holdSettings();
  });
  if (isOpen) return page.setState({ isStandIn: namesNone && Object.keys(link.settings).length > 0 });
  if (workspace.state.reading || !workspace.state.table) return;
  // The link was refused or cancelled, and the address must not go on claiming it.
  page.setState({ awaited: undefined });
  tab.writeAddress();
}

/** Whether the link differs from the page only in its settings, so that the file need not be read again. */
function isOnPage(tab: Tab, link: Project): boolean {
  const partsOf = (some: Project): unknown => [
    idOf(some),
    some.read,
    some.test?.fingerprint,
    some.model?.fingerprint,
  ];
  // Whether CART's former option becomes a goal is only found out by opening the table.
  return link.settings.options?.cart?.balanced === undefined && isSame(partsOf(link), partsOf(tab.project()));
}

/** The first sample leaves the address plain, so the tab's history notes it for a reload. */
async function latestOrFirst({ browser: { history } }: Tab): Promise<Project> {
  const [latest] = history.state?.isFirstSample ? [] : await listProjects();
  if (!latest) history.replaceState({ isFirstSample: true }, "");
  return latest ?? { sample: SAMPLES[0].id, settings: {} };
}

/** Gives nothing if this browser does not have the link's table. */
async function withTable(tab: Tab, link: Project): Promise<Project | undefined> {
  if (link.sample !== undefined) return link;
  const known = [tab.state.project ?? [], (await listProjects()).filter(({ file }) => file)].flat();
  if (link.file) {
    // The file may be kept under another name.
    const copies = known.flatMap(({ file }) => (file?.fingerprint === link.file?.fingerprint ? file : []));
    const file = await withBlob(tab, copies.find((copy) => copy?.name === link.file?.name) ?? copies[0]);
    return file && { ...link, file };
  }
  // A link that names no table, like the first release's, is for the latest one that has its columns.
  const columns = columnsOf(link);
  const suits = (names = columns): boolean => columns.every((name) => names.includes(name));
  const found = known.find(({ shape }) => suits(shape?.columns));
  if (found) return { ...link, read: link.read ?? found.read, file: found.file, sample: found.sample };
  const isForSample = columns.length === 0 || suits(await headerOf(SAMPLES[0]));
  return isForSample ? { ...link, sample: SAMPLES[0].id } : undefined;
}

/** Those of a file that a link names. */
function columnsOf({ settings }: Project): string[] {
  const named = SETTINGS.flatMap((setting) => columnsIn(settings, setting));
  return named.filter((name) => !Object.hasOwn(settings.derive ?? {}, name));
}

async function headerOf(sample: Sample): Promise<string[]> {
  const { blob } = await sourceOfSample(sample);
  return (await blob.text()).split("\n")[0].split(",");
}
