import { countOf } from "../../tree/format.ts";
import { chooseFile } from "../../ui/choose-file.ts";
import { download } from "../../ui/download.ts";
import { notify, tab, workspace } from "../store/app.ts";
import { type Subject, withoutExtension } from "./subject.ts";

/** Asks for a second file, and hands it back with the tree's predictions. */
export async function predictChosenFile(subject: Subject): Promise<void> {
  const file = await chooseFile();
  if (file) await predictFile(subject, file);
}

export async function predictFile(subject: Subject, file: File): Promise<void> {
  await tab.notices.during(`Predicting ${file.name}…`, async (signal) => {
    const { treeToExport } = await import("./exported.ts");
    const request = { tree: treeToExport(subject), file };
    const { csv, rows, warnings } = await workspace.executor(signal)("predictedFile", request);
    download(`${withoutExtension(file.name)}-predictions.csv`, csv);
    tellOf(`Predicted ${countOf(rows, "row")} of ${file.name}.`, warnings);
  });
}

/** Says that a job is done, with any warnings that it gave. */
export function tellOf(text: string, [first, ...notes]: string[]): void {
  notify(first ? { tone: "warning", text: `${text} ${first}`, notes } : { tone: "info", text });
}
