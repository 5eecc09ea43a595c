import { InputError } from "../core/input-error.ts";
import { listed } from "../table/wording.ts";
import { saveTree } from "../tree/file.ts";
import type { Tree } from "../tree/tree.ts";
import { toDot, toMermaid } from "./graph.ts";
import { toJavaScript } from "./javascript.ts";
import { toPython } from "./python.ts";
import { toRules } from "./rules.ts";
import { DIALECTS } from "./sql/dialects.ts";
import { type SqlOptions, toSql } from "./sql/query.ts";

export type TextFormatId = "rules" | "sql" | "js" | "python" | "dot" | "mermaid" | "json";

export interface ExportOptions extends SqlOptions {
  /** Hears that the result is too large for the program that is to read it. */
  onWarning?: (warning: string) => void;
}

export interface TextFormat {
  id: TextFormatId;
  label: string;
  /** Without the dot. */
  extension: string;
  mime: string;
  write(tree: Tree, options?: ExportOptions): string;
}

/** In display order. */
export const TEXT_FORMATS: readonly TextFormat[] = [
  { id: "rules", label: "Rules", extension: "txt", mime: "text/plain", write: toRules },
  { id: "sql", label: "SQL", extension: "sql", mime: "application/sql", write: toSql },
  { id: "js", label: "JavaScript", extension: "mjs", mime: "text/javascript", write: toJavaScript },
  { id: "python", label: "Python", extension: "py", mime: "text/x-python", write: toPython },
  { id: "dot", label: "Graphviz DOT", extension: "dot", mime: "text/vnd.graphviz", write: toDot },
  { id: "mermaid", label: "Mermaid", extension: "mmd", mime: "text/plain", write: toMermaid },
  { id: "json", label: "JSON", extension: "json", mime: "application/json", write: saveTree },
];

/** The formats that each option applies to. */
export const FORMATS_WITH: Record<keyof SqlOptions, readonly TextFormatId[]> = {
  dialect: ["sql"],
  keep: ["sql"],
  details: ["sql", "js", "python"],
};

/** Throws an `InputError` for an option that is not valid, or that the format would ignore. */
export function checkExportOptions(format: string, options: ExportOptions): void {
  for (const [option, formats] of Object.entries(FORMATS_WITH)) {
    if (!options[option as keyof SqlOptions] || formats.some((id) => id === format)) continue;
    throw new InputError(
      `The option "${option}" is for ${listed([...formats])}, not for ${format}. Leave it out.`,
    );
  }
  const { dialect, keep = [] } = options;
  if (dialect !== undefined && !Object.hasOwn(DIALECTS, dialect)) {
    throw new InputError(
      `There is no dialect named "${dialect}". Choose from ${Object.keys(DIALECTS).join(", ")}.`,
    );
  }
  if (!Array.isArray(keep) || keep.some((name) => typeof name !== "string" || name === "")) {
    throw new InputError("The columns to keep must be a list of names.");
  }
}

/** The tree as rules in plain words, as code that predicts what it does, or as the source of a diagram. */
export function exportTree(tree: Tree, format: TextFormatId, options: ExportOptions = {}): string {
  if ("trees" in tree) throw new InputError("An ensemble has no export. Pass one of its `trees`.");
  const chosen = TEXT_FORMATS.find(({ id }) => id === format);
  if (!chosen) {
    const known = TEXT_FORMATS.map(({ id }) => id).join(", ");
    throw new InputError(`There is no format named "${format}". Choose from ${known}.`);
  }
  checkExportOptions(format, options);
  return chosen.write(tree, options);
}
