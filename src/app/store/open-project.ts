import { messageOf } from "../../core/input-error.ts";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { TableHandle } from "../../runtime/workers/table-handle.ts";
import { matchName } from "../../table/find-column.ts";
import { fileColumnsOf } from "../../table/formula/inputs.ts";
import { neededColumns } from "../../tree/ensemble.ts";
import { type OwnTree, ownTreesOf } from "../../workspace/panels.ts";
import { findSample, type Sample, sourceOfSample } from "../../workspace/samples.ts";
import type { TableOpening } from "../../workspace/workspace.ts";
import { updateAddress } from "./address.ts";
import { adoptModel } from "./model.ts";
import { dismiss, dismissErrors, notify } from "./notices.ts";
import { type Notice, openDialog, usePage } from "./page.ts";
import { type Kept, keep, keptTable, save } from "./remember.ts";
import { findWork, readResults } from "./storage.ts";
import { idOf, mergeTrees, nameOf, type Project, type Recent } from "./work.ts";
import { workspace } from "./workspace.ts";

/** A project, and how to open it. */
export interface ProjectPlan extends Pick<TableOpening, "fallback" | "isStored" | "isWanted"> {
  project: Project;
  /** What to call the file that is on its way, if that is not the table. */
  name?: string;
  /** Looking at work, as through a link, leaves its stored settings alone until the user changes something. */
  keepsSettings?: boolean;
  /** The user's trees come along from the table before, if this one has their columns. */
  bringsTrees?: boolean;
  /** Leaves the address as it is, for a visit with no link. */
  keepsAddress?: boolean;
  /** What to say once it is open. */
  notices?: Notice[];
  /** What to offer if it is refused, in place of a review of the file. */
  remedy?: Notice["action"];
}

/**
 * The one way that a table comes onto the page. Resolves to whether it did: a later call overtakes this one even
 * while `makePlan` is at work. A refusal becomes a notice.
 */
export async function openProject(
  expected: string,
  makePlan: (signal: AbortSignal) => Promise<ProjectPlan | undefined>,
): Promise<boolean> {
  let [name, signal] = [expected, workspace.expect(expected)];
  let plan: ProjectPlan | undefined;
  let source: TableSource | undefined;
  try {
    plan = await makePlan(signal);
    if (!plan || signal.aborted) return false;
    const { project, fallback, isStored, isWanted } = plan;
    const { file, test, read: options, settings } = project;
    const sample = file ? undefined : findSample(project.sample ?? "");
    name = plan.name ?? sample?.label ?? nameOf(project);
    signal = workspace.expect(name);
    const [{ blob }, saved, results] = await Promise.all([
      file ?? sourceOfSample(sample as Sample),
      findWork(idOf(project)),
      readResults(project),
    ]);
    // A stored type or order for a column that is gone gives a warning, and the work still opens.
    source = { name: nameOf(project), blob, options, test, isLenient: true };
    const isOpen = await workspace.open(
      { name, source, sample, settings, fallback, isStored, isWanted, results },
      signal,
    );
    if (isOpen) finishOpening(plan, saved);
    return isOpen;
  } catch (error) {
    if (signal.aborted) return false;
    workspace.cancelOpening();
    dismissErrors();
    notify({
      tone: "error",
      about: "table",
      text: `Could not use ${name}. ${messageOf(error).replace(`${name}: `, "")}`,
      action: plan?.remedy ?? reviewOf(source),
    });
    return false;
  }
}

function reviewOf(source?: TableSource): Notice["action"] {
  // The review is of the table, and could not put a fault in its test file right.
  if (!source?.blob.size || source.test) return undefined;
  return { label: "Review the file", run: () => openDialog({ kind: "data", source }) };
}

/** Gives the table that has just opened its trees and model, and starts to keep it. */
function finishOpening(plan: ProjectPlan, saved: Recent | undefined): void {
  const { project, keepsSettings, keepsAddress, notices = [] } = plan;
  const table = workspace.state.table as TableHandle;
  const before = keptTable();
  const isSameTable = before !== undefined && idOf(before.project) === idOf(project);
  // Stored trees that this tab has already seen must not come back if it has since edited or removed them.
  const stored = isSameTable ? saved && { ...saved, trees: before.project.trees } : saved;
  const trees = mergeTrees(
    isSameTable ? ownTreesOf(workspace.state.panels) : treesToBring(table, plan),
    project.trees,
  );

  usePage.setState({ workId: idOf(project), file: project.file, test: project.test, awaited: undefined });
  workspace.setOwnTrees(mergeTrees(stored?.trees ?? [], trees));
  adoptModel(project.model);
  keep(table, before?.status === "lost" && isSameTable ? undefined : stored, keepsSettings);
  if (!keepsAddress) updateAddress();
  dismiss(({ about }) => about !== undefined);
  for (const notice of notices) notify({ about: "table", ...notice });
  if (!isSameTable) offerWayBack(before);
}

/** Offers to reopen the table that has just left the page, if it could not be stored. */
export function offerWayBack(left?: Kept): void {
  if (left?.status !== "lost") return;
  const { project } = left;
  const name = nameOf(project);
  const run = (): void => void openProject(name, async () => ({ project, isStored: true }));
  notify({
    tone: "warning",
    text: `This browser has not kept ${name}.`,
    action: { label: "Go back to it", run },
  });
}

/** Which of the previous table's own trees carry over to this one. The others stay in that table's saved work. */
function treesToBring(table: TableHandle, { bringsTrees }: ProjectPlan): OwnTree[] {
  const trees = ownTreesOf(workspace.state.panels);
  const before = keptTable();
  if (!before) return trees;
  const brought = bringsTrees ? trees.filter((own) => suits(own, table)) : [];
  // A tree that was dropped ahead of its table does not also stay behind.
  const staying = trees.filter((own) => !brought.includes(own) || suits(own, before.table));
  if (staying.length < trees.length) void save(before, { ...before.project, trees: staying }, true);
  return brought;
}

function suits({ tree }: OwnTree, { info }: TableHandle): boolean {
  const names = info.columns.map(({ name }) => name);
  return fileColumnsOf([tree.target, ...neededColumns(tree)]).every(
    ({ name }) => matchName(names, name) !== undefined,
  );
}
