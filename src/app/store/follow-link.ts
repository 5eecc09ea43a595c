import { messageOf } from "../../core/input-error.ts";
import { columnsIn, SETTINGS } from "../../study/problem/settings.ts";
import { type Link, readLink } from "../../workspace/link.ts";
import { findSample, SAMPLES, type Sample, sourceOfSample } from "../../workspace/samples.ts";
import { isSame } from "../../workspace/state.ts";
import { updateAddress } from "./address.ts";
import { fileNamed, planLink, settingsOf } from "./load-table.ts";
import { notify } from "./notices.ts";
import { offerWayBack, openProject, type ProjectPlan } from "./open-project.ts";
import { usePage } from "./page.ts";
import { closeTable, keptTable, lookAt } from "./remember.ts";
import { listWork } from "./storage.ts";
import { idOf, shapeOf } from "./work.ts";
import { changeSettings, workspace } from "./workspace.ts";

/** Shows what the address says, once `ready`. A file that the user drops meanwhile comes first. */
export async function followAddress(ready?: Promise<void>): Promise<void> {
  const given = readLink(new URL(location.href), warnOfLink);
  const link = given.sample === undefined ? given : { ...given, sample: sampleOrFirst(given.sample).id };
  const sample = SAMPLES.find(({ id }) => id === link.sample);
  if (isOnPage(link)) {
    workspace.cancelOpening();
    return lookAt(settingsOf(link, sample?.problem));
  }
  // These hold even for a file that is dropped before the first table has opened.
  if (!workspace.state.table) changeSettings(settingsOf(link));
  const isForOwnTable = link.file !== undefined || (!sample && columnsOf(link).length > 0);
  usePage.setState({ awaited: isForOwnTable ? link : undefined });

  const isOpen = await openProject("the table", async (signal) => {
    await ready;
    const plan = await (isPlain(link) ? planVisit() : planFor(link));
    if (plan || signal.aborted) return plan;
    offerWayBack(keptTable());
    closeTable(link);
    changeSettings(settingsOf(link));
  });
  const { table, reading } = workspace.state;
  if (isOpen || reading || !table) return;
  // The link was refused or cancelled, and the address must not go on claiming it.
  usePage.setState({ awaited: undefined });
  updateAddress();
}

export function warnOfLink(fault: string): void {
  notify({ tone: "warning", text: `Part of the link had no effect. ${fault}` });
}

/** Whether the link differs from the page only in its settings, so that the file need not be read again. */
function isOnPage(link: Link): boolean {
  const project = keptTable()?.project;
  const partsOf = (link: Link): unknown => [
    idOf(link),
    link.read,
    link.test?.fingerprint,
    link.model?.fingerprint,
  ];
  // Whether CART's former option becomes a goal is only found out by opening the table.
  if (link.settings.options?.cart?.balanced !== undefined) return false;
  return project !== undefined && isSame(partsOf(link), partsOf(project));
}

function isPlain({ settings, ...rest }: Link): boolean {
  return Object.keys({ ...settings, ...rest }).length === 0;
}

/** The latest work, else the first sample. That leaves the address plain, so the tab's history notes it for a reload. */
async function planVisit(): Promise<ProjectPlan> {
  const [latest] = history.state?.isFirstSample ? [] : await listWork();
  if (latest) return planLink(latest);
  history.replaceState({ isFirstSample: true }, "");
  return { ...(await planLink({ sample: SAMPLES[0].id, settings: {} })), keepsAddress: true };
}

/** Gives no plan if this browser does not have the link's table. */
async function planFor(link: Link): Promise<ProjectPlan | undefined> {
  if (link.sample !== undefined) return planLink(link);
  const kept = keptTable();
  const onPage = kept ? [{ ...kept.project, shape: shapeOf(kept.table.info) }] : [];
  const known = [...onPage, ...(await listWork()).filter(({ file }) => file)];
  if (link.file) {
    // The file may be kept under another name.
    const copies = known.filter(({ file }) => file?.fingerprint === link.file?.fingerprint);
    const file = await fileNamed((copies.find((work) => idOf(work) === idOf(link)) ?? copies[0])?.file);
    return file && planLink({ ...link, file });
  }

  // A link that names no table, like the first release's, is for the latest one that has its columns.
  const columns = columnsOf(link);
  const suits = (names = columns): boolean => columns.every((name) => names.includes(name));
  const work = known.find(({ shape }) => suits(shape?.columns));
  if (work) return planLink({ read: work.read, ...link, file: work.file, sample: work.sample });
  const isForSample = columns.length === 0 || suits(await headerOf(SAMPLES[0]));
  return isForSample ? planLink({ ...link, sample: SAMPLES[0].id }) : undefined;
}

function columnsOf({ settings }: Link): string[] {
  return SETTINGS.flatMap((setting) => columnsIn(settings, setting));
}

async function headerOf(sample: Sample): Promise<string[]> {
  const { blob } = await sourceOfSample(sample);
  return (await blob.text()).split("\n")[0].split(",");
}

function sampleOrFirst(id: string): Sample {
  try {
    return findSample(id);
  } catch (error) {
    notify({ tone: "warning", text: messageOf(error) });
    return SAMPLES[0];
  }
}
