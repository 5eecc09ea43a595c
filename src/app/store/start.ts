import { messageOf } from "../../core/input-error.ts";
import { AS_PARAMETER, checkLearners } from "../../study/problem/spelling.ts";
import type { WorkspaceState } from "../../workspace/state.ts";
import { followAddress, warnOfLink } from "./follow-link.ts";
import { leaveForgotten } from "./forget.ts";
import { planLink } from "./load-table.ts";
import { clearFormat1, readFormat1 } from "./migrate.ts";
import { dismissErrors, notify, notifyError } from "./notices.ts";
import { openProject } from "./open-project.ts";
import { type News, otherTabs, refreshRecents } from "./recents.ts";
import { remember } from "./remember.ts";
import { storeWork } from "./storage.ts";
import { nameOf } from "./work.ts";
import { workspace } from "./workspace.ts";

/** Connects the store to storage, the address bar and the other tabs, and opens the first table. */
export async function start(): Promise<void> {
  workspace.store.subscribe(remember);
  workspace.store.subscribe(followChanges);
  otherTabs.addEventListener("message", ({ data }) => hear(data));
  // Unlike `hashchange`, this also tells of a step back to an address that differs only in its query.
  addEventListener("popstate", () => followAddress().catch(notifyError));
  await followAddress(migrate().catch(notifyError).then(refreshRecents));
}

/** Moves the first release's work into the list. Its own records go only once that has worked. */
async function migrate(): Promise<void> {
  const project = await readFormat1();
  if (!project) return;
  try {
    await storeWork(project, { isFirst: true });
    await clearFormat1();
  } catch (error) {
    const name = nameOf(project);
    const run = (): void => void openProject(name, () => planLink(project));
    notify({
      tone: "warning",
      text: `${name}, from an earlier release, could not be added to your saved work. ${messageOf(error)}`,
      action: { label: "Open it", run },
    });
  }
}

function hear({ forgotten }: News): void {
  if (forgotten && leaveForgotten(forgotten.id))
    notify({ tone: "warning", text: "The work that was open here has been forgotten in another tab." });
  void refreshRecents();
}

function followChanges(state: WorkspaceState, before: WorkspaceState): void {
  const { table, sample, study } = state;
  if (study && before.study && study !== before.study) dismissErrors();
  if (state.learners !== before.learners || state.settings !== before.settings) {
    const fault = unknownNameIn(state);
    if (fault && fault !== unknownNameIn(before)) warnOfLink(fault);
  }
  if (table !== before.table) document.title = table && !sample ? `${table.source.name} · Copse` : "Copse";
}

/** A link may name a learner, or an option of one, that does not exist. */
function unknownNameIn({ learners, settings }: WorkspaceState): string | undefined {
  try {
    if (learners.length > 0) checkLearners(learners, settings, AS_PARAMETER);
  } catch (error) {
    return messageOf(error);
  }
}
