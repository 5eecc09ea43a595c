import { messageOf } from "../../core/input-error.ts";
import { NO_TABLE_SETTINGS } from "../../study/problem/settings.ts";
import { SAMPLES } from "../../workspace/samples.ts";
import { loadSample } from "./load-table.ts";
import { clearFormat1 } from "./migrate.ts";
import { notify, notifyError } from "./notices.ts";
import { usePage } from "./page.ts";
import { announce } from "./recents.ts";
import { closeTable, keptTable } from "./remember.ts";
import { deleteWork } from "./storage.ts";
import { idOf, isOwn, nameOf, type Recent } from "./work.ts";
import { changeSettings, workspace } from "./workspace.ts";

/** Removes one table's work, or else all of it, from storage and from every tab. */
export async function forget(recent?: Recent): Promise<void> {
  try {
    if (!recent) await clearFormat1();
    const undo = await deleteWork(recent?.id);
    leaveForgotten(recent?.id);
    await announce({ forgotten: { id: recent?.id } });
    notify({
      tone: "info",
      text: `${recent ? `${nameOf(recent)} and its trees` : "Your tables, trees and models"} are gone from this browser.`,
      action: { label: "Undo", run: () => undo().then(() => announce(), notifyError) },
      isPassing: true,
    });
  } catch (error) {
    notify({ tone: "error", text: `The browser would not clear its storage: ${messageOf(error)}` });
  }
}

/** Takes this tab's table off the page if it has been forgotten, and says whether it had. */
export function leaveForgotten(id?: string): boolean {
  const project = keptTable()?.project;
  if (!project || !isOwn(project) || (id !== undefined && id !== idOf(project))) return false;
  const { sample, settings } = workspace.state;
  // Notices quote the table, and so do dialogs other than the list of tables.
  usePage.setState(({ dialog }) => ({ notices: [], dialog: dialog?.kind === "saved" ? dialog : null }));
  closeTable();
  changeSettings({ ...settings, ...NO_TABLE_SETTINGS });
  void loadSample(sample ?? SAMPLES[0]);
  return true;
}
