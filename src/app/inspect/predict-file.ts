import { countOf } from "../../tree/format.ts";
import { chooseFile } from "../../ui/choose-file.ts";
import { download } from "../../ui/download.ts";
import { notify, withCancelNotice } from "../store/notices.ts";
import { workspace } from "../store/workspace.ts";
import { type Subject, treeToExport, withoutExtension } from "./subject.ts";

/** Asks for a second file, and hands it back with the tree's predictions. */
export async function predictChosenFile(subject: Subject): Promise<void> {
  const file = await chooseFile();
  if (file) await predictFile(subject, file);
}

export async function predictFile(subject: Subject, file: File): Promise<void> {
  await withCancelNotice(`Predicting ${file.name}…`, async (signal) => {
    const request = { tree: treeToExport(subject), file };
    const { csv, rows, warnings } = await workspace.executor(signal)("predictedFile", request);
    download(`${withoutExtension(file.name)}-predictions.csv`, csv);
    const [first, ...notes] = warnings;
    const text = `Predicted ${countOf(rows, "row")} of ${file.name}.`;
    notify(first ? { tone: "warning", text: `${text} ${first}`, notes } : { tone: "info", text });
  });
}
