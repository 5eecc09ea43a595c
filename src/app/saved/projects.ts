import { download } from "../../ui/download.ts";
import { type Link, writeLink } from "../../workspace/link.ts";
import { planLink, settingsOf } from "../store/load-table.ts";
import { openProject, type ProjectPlan } from "../store/open-project.ts";
import { projectOnPage } from "../store/remember.ts";
import { findWork } from "../store/storage.ts";
import { idOf, nameOf } from "../store/work.ts";
import { packProject, unpackProject } from "./project-file.ts";

export async function saveProject(): Promise<void> {
  const project = projectOnPage();
  download(`${nameOf(project).replace(/\.\w+(\.gz)?$/, "")}.copse`, await packProject(project));
}

/** Where the browser has the same table, the project's trees join its trees, and the user can go back to its settings. */
export async function planProject(archive: File): Promise<ProjectPlan> {
  const project = await unpackProject(archive);
  const [plan, saved] = await Promise.all([planToAdopt(project), findWork(idOf(project))]);
  if (!saved || addressOf(saved) === addressOf(project)) return plan;
  const name = nameOf(saved);
  const run = (): void => void openProject(name, () => planToAdopt(saved));
  const text = `The project's settings have replaced those that you had for ${name}.`;
  plan.notices?.push({ tone: "info", text, action: { label: "Use mine", run } });
  return plan;
}

async function planToAdopt(link: Link): Promise<ProjectPlan> {
  return { ...(await planLink(link)), keepsSettings: false };
}

function addressOf(link: Link): string {
  return writeLink(new URL("about:blank"), { ...link, settings: settingsOf(link) }).href;
}
