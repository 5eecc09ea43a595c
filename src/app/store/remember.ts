import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import type { Settings } from "../../study/problem/settings.ts";
import type { Link } from "../../workspace/link.ts";
import { ownTreesOf } from "../../workspace/panels.ts";
import { asStored } from "../../workspace/settings.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import { updateAddress } from "./address.ts";
import { adoptModel } from "./model.ts";
import { dismiss, notify, notifyError } from "./notices.ts";
import { openDialog, usePage } from "./page.ts";
import { announce } from "./recents.ts";
import { storeModel, storeResult, storeWork } from "./storage.ts";
import { isOwn, nameOf, type Project, type Recent, readingOf, shapeOf } from "./work.ts";
import { workspace } from "./workspace.ts";

/** A tab's table, and whether the browser's storage has it. */
export interface Kept {
  table: TableHandle;
  /** As it was last handed to storage. */
  project: Project;
  /** Nothing more is written of work that is `lost`, until `keepAgain`. */
  status: "unstored" | "stored" | "lost";
}

let kept: Kept | undefined;
let isLooking = false;

export function keptTable(): Kept | undefined {
  return kept;
}

export function projectOnPage(): Project {
  const { table, sample, settings, study, panels } = workspace.state;
  const { file, test, model } = usePage.getState();
  // The settings may hold a change that has yet to be checked, so the study's problem comes first.
  const checked = { ...settings, ...study?.problem };
  return {
    sample: sample?.id,
    file,
    test,
    model,
    read: table ? readingOf(table.source) : undefined,
    // An absent list would bring back the sample's own exclusions, so an empty one is written.
    settings: sample?.problem.exclude ? { ...checked, exclude: checked.exclude ?? [] } : checked,
    trees: ownTreesOf(panels),
  };
}

/** Starts to keep the table that has just opened, of which storage has `saved`. */
export function keep(table: TableHandle, saved: Recent | undefined, keepsSettings?: boolean): void {
  const project = projectOnPage();
  kept = {
    table,
    project: { ...project, model: undefined, trees: saved?.trees ?? [] },
    status: saved ? "stored" : "unstored",
  };
  usePage.setState({ isLost: false });
  void save(kept, project, keepsSettings);
}

/** Leaves the page with no table, no trees and the shipped model: to wait for a link's table, if one is given. */
export function closeTable(awaited?: Link): void {
  if (kept) kept.status = "lost";
  kept = undefined;
  adoptModel(undefined);
  workspace.close();
  usePage.setState({ workId: undefined, file: undefined, test: undefined, awaited, isLost: false });
  updateAddress();
}

/** Shows a link's settings on the page's table, without storing them over the table's own. */
export async function lookAt(settings: Settings): Promise<void> {
  if (!kept) return;
  isLooking = true;
  await workspace.change(asStored(settings, kept.table.info)).catch(notifyError);
  isLooking = false;
}

/** Tries once more to store work that was lost, as when room has been made. */
export function keepAgain(): void {
  dismiss(({ about }) => about === "storage");
  if (kept) keep(kept.table, undefined);
}

/** Writes the user's work to the address and the browser's storage as it changes. */
export function remember(state: WorkspaceState, before: WorkspaceState): void {
  if (state.table !== kept?.table) return;
  const project = projectOnPage();
  const { trees } = kept.project;
  if (
    (["settings", "study", "model"] as const).some((part) => state[part] !== before[part]) ||
    project.trees.length !== trees.length ||
    project.trees.some(({ name, tree }, index) => tree !== trees[index].tree || name !== trees[index].name)
  ) {
    updateAddress();
    void save(kept, project, isLooking);
  }
  for (const { configuration, fitted, fittedFor } of kept.status === "stored" ? state.panels : []) {
    if (!configuration || !fittedFor || before.panels.some((panel) => panel.fitted === fitted)) continue;
    // A result that is not stored is fitted again.
    storeResult(project, { learner: configuration.learner.id, fitted, fittedFor }).catch(() => undefined);
  }
}

export async function save(kept: Kept, project: Project, keepsSettings?: boolean): Promise<void> {
  const { table, project: before, status } = kept;
  kept.project = project;
  if (status === "lost" || (status === "unstored" && !isOwn(project))) return;
  kept.status = isOwn(project) ? "stored" : "unstored";

  const { model } = project;
  const isFirst = status === "unstored";
  const write = { isFirst, base: isFirst ? undefined : before, keepsSettings, shape: shapeOf(table.info) };
  try {
    const isThere = await storeWork(project, write);
    if (!isThere && isOwn(project)) return lose(kept, "This browser's copy has been deleted");
  } catch (error) {
    return lose(kept, causeOf(error));
  }
  if (isFirst || !isOwn(project)) void announce();
  if (model && model !== before.model)
    await storeModel(project, model).catch((error) => warn(causeOf(error), model.name));
}

function lose(which: Kept, cause: string): void {
  if (which.status === "lost") return;
  which.status = "lost";
  warn(cause, nameOf(which.project));
  if (which === kept) usePage.setState({ isLost: true });
}

function causeOf(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "The browser's storage is full" : "The browser would not store your work";
}

function warn(cause: string, name: string): void {
  notify({
    tone: "warning",
    about: "storage",
    text: `${cause}, so a reload may not bring back ${name}. To be safe, save it as a project file.`,
    action: { label: "Saved work", run: () => openDialog({ kind: "saved" }) },
  });
}
