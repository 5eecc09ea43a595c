import { messageOf } from "../../core/input-error.ts";
import { countOf } from "../../tree/format.ts";
import { notify, openDialog, tab, workspace } from "./app.ts";
import { open } from "./open.ts";
import { offerFile } from "./ways-in.ts";

type Kind = "table" | "project" | "tree" | "model";

/** Files are told apart in the order they came, or a slow look at one could let it replace a later one. */
let sniffing: Promise<Kind[]> = Promise.resolve([]);

/** Opens the first table or project among the files, and then gives it every saved tree and the first model. */
export async function openFiles(files: File[]): Promise<void> {
  if (files.length > 0) openDialog();
  sniffing = sniffing.then(() => Promise.all(files.map(kindOf)));
  const kinds = await sniffing;
  const ofKind = (...wanted: Kind[]): File[] => files.filter((_, index) => wanted.includes(kinds[index]));

  const [table, ...others] = ofKind("table", "project");
  if (others.length > 0) {
    const text = `Copse takes one table at a time, so it reads ${table.name} and leaves ${countOf(others.length, "other file")}.`;
    notify({ tone: "info", text });
  }
  if (table) await (ofKind("project").includes(table) ? loadProject(table) : offerFile(tab, table));
  for (const file of ofKind("tree")) await openTree(file);
  const [model] = ofKind("model");
  if (model) await (await import("../model/switch-model.ts")).openModelFile(model);
}

/** A file that cannot be read at all counts as a table, whose reader will say why. */
async function kindOf(file: File): Promise<Kind> {
  if (/\.onnx$/i.test(file.name)) return "model";
  const [start, end] = await Promise.all(
    [file.slice(0, 256), file.slice(-1024)].map((part) => part.text().catch(() => "")),
  );
  // A zip archive ends with the names of its entries.
  if (/\.copse$/i.test(file.name) || (start.startsWith("PK") && end.includes("project.json")))
    return "project";
  const isTree = /^\s*\{\s*"format"\s*:/.test(start) || (/\.json$/i.test(file.name) && !/^\s*\[/.test(start));
  return isTree ? "tree" : "table";
}

function loadProject(file: File): Promise<boolean> {
  return open(tab, file.name, async () => (await import("../saved/projects.ts")).importProject(file));
}

async function openTree(file: File): Promise<void> {
  try {
    const [{ loadTree }, bytes] = await Promise.all([import("../../tree/file.ts"), file.arrayBuffer()]);
    workspace.addTree({ name: file.name, tree: loadTree(new Uint8Array(bytes)) });
    if (!workspace.state.table)
      notify({ tone: "info", text: `${file.name} will be shown once a table is open.` });
  } catch (error) {
    notify({ tone: "error", text: `Could not use ${file.name}. ${messageOf(error)}` });
  }
}
