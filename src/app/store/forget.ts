import { messageOf } from "../../core/input-error.ts";
import { leavesChange } from "../../study/problem/changes.ts";
import { NO_TABLE_SETTINGS } from "../../study/problem/settings.ts";
import { quoted } from "../../table/wording.ts";
import { SAMPLES } from "../../workspace/samples.ts";
import { clearFormat1 } from "./migrate.ts";
import { isOwn, nameOf, type Project, sheetOf } from "./project.ts";
import { deleteProjects } from "./storage.ts";
import type { Tab } from "./tab.ts";
import { openSample } from "./ways-in.ts";

/** Removes one table's work, or else all of it, from storage and from every tab. */
export async function forget(tab: Tab, project?: Project): Promise<void> {
  const { notify, notifyError } = tab.notices;
  try {
    if (!project) await clearFormat1();
    const undo = await deleteProjects(project?.id);
    leaveForgotten(tab, project?.id);
    await tab.announce({ id: project?.id });
    const action = { label: "Undo", run: () => undo().then(() => tab.announce(), notifyError) };
    notify({ tone: "info", text: describeLoss(tab, project), action });
  } catch (error) {
    notify({ tone: "error", text: `The browser would not clear its storage: ${messageOf(error)}` });
  }
}

/** A file stays for as long as another sheet, a copy or a test needs it, and the user must not think it gone. */
function describeLoss(tab: Tab, project?: Project): string {
  if (!project) return "Your tables, trees and models are gone from this browser.";
  const user = tab.state.saved.find(({ files }) => files.includes(project.file?.fingerprint ?? ""));
  if (!user) return `${nameOf(project)} and its trees are gone from this browser.`;
  const [gone, other] = [project, user].map((each) => {
    const sheet = sheetOf(each);
    return `${sheet === undefined ? "" : `sheet ${quoted(sheet)} of `}${nameOf(each)}`;
  });
  return `The settings and trees of ${gone} are gone. The whole file is still stored, until you also forget ${other}.`;
}

/** Follows what the other tabs do to the list of tables. */
export function hearOtherTabs(tab: Tab): void {
  tab.browser.otherTabs.onmessage = ({ data: { forgotten } }) => {
    if (forgotten && leaveForgotten(tab, forgotten.id))
      tab.notices.notify({
        tone: "warning",
        text: "The work that was open here has been forgotten in another tab.",
      });
    void tab.listAgain();
  };
}

/** Takes this tab's table off the page if it has been forgotten, and says whether it had. */
function leaveForgotten(tab: Tab, id?: string): boolean {
  const { project, dialog } = tab.state;
  if (!project || !isOwn(project) || (id !== undefined && id !== project.id)) return false;
  const { sample, settings } = tab.workspace.state;
  // Notices quote the table, and so do dialogs other than the list of tables.
  tab.notices.dismiss(() => true);
  if (dialog?.kind !== "saved") tab.openDialog();
  tab.close();
  void tab.workspace.change({
    ...settings,
    ...NO_TABLE_SETTINGS,
    ...leavesChange(settings),
    minLeaf: undefined,
  });
  void openSample(tab, sample ?? SAMPLES[0]);
  return true;
}
