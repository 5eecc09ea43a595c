import { type ExportOptions, exportTree } from "../../export/export-tree.ts";
import type { TextFormat } from "../../export/formats.ts";
import { download } from "../../ui/download.ts";
import { notify } from "../store/app.ts";
import { treeToExport } from "./exported.ts";
import { fileStem, type Subject } from "./subject.ts";

export function textOf(subject: Subject, { id }: TextFormat, options?: ExportOptions): string {
  return exportTree(treeToExport(subject), id, {
    ...options,
    onWarning: (text) => notify({ tone: "warning", text }),
  });
}

export function saveText(subject: Subject, format: TextFormat, text = textOf(subject, format)): void {
  download(`${fileStem(subject)}.${format.extension}`, text, format.mime);
}
