import { download } from "../../ui/download.ts";
import { tab } from "../store/app.ts";
import { settingsOf } from "../store/attempts.ts";
import { writeLink } from "../store/link.ts";
import { type Opening, open } from "../store/open.ts";
import { isSameFile, nameOf, type Project, sheetOf } from "../store/project.ts";
import { listProjects } from "../store/storage.ts";
import { packProject, unpackProject } from "./project-file.ts";

export async function saveProject(): Promise<void> {
  const project = tab.project();
  download(`${nameOf(project).replace(/\.\w+(\.gz)?$/, "")}.copse`, await packProject(project));
}

/** Where the browser has the same table, the project's trees join its trees, and the user can go back to its settings. */
export async function importProject(archive: File): Promise<Opening> {
  const project = await unpackProject(archive);
  const sheet = sheetOf(project);
  const saved = (await listProjects()).find(
    (each) => isSameFile(each, project) && (sheet ?? sheetOf(each)) === sheetOf(each),
  );
  if (!saved || addressOf(saved) === addressOf(project)) return { project, origin: "import" };
  const action = {
    label: "Use mine",
    run: () => open(tab, undefined, () => ({ project: saved, origin: "import" })),
  };
  const text = `The project's settings have replaced those that you had for ${nameOf(saved)}.`;
  return { project, origin: "import", notices: [{ tone: "info", text, action, until: "table" }] };
}

function addressOf(project: Project): string {
  return writeLink(new URL("about:blank"), { ...project, settings: settingsOf(project) }).href;
}
