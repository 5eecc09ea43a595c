import { InputError } from "../core/input-error.ts";
import { listed } from "../table/wording.ts";
import { saveTree } from "../tree/file.ts";
import { shareable } from "../tree/shareable.ts";
import type { Tree } from "../tree/tree.ts";
import type { TextFormatId } from "./formats.ts";
import { toDot, toMermaid } from "./graph.ts";
import { toJavaScript } from "./javascript.ts";
import { toPython } from "./python.ts";
import { toRules } from "./rules.ts";
import { DIALECTS } from "./sql/dialects.ts";
import { type SqlOptions, toSql } from "./sql/query.ts";

export interface ExportOptions extends SqlOptions {
  /** Hears that the result is too large for the program that is to read it. */
  onWarning?: (warning: string) => void;
}

const WRITERS: Record<TextFormatId, (tree: Tree, options: ExportOptions) => string> = {
  rules: toRules,
  sql: toSql,
  js: toJavaScript,
  python: toPython,
  dot: toDot,
  mermaid: toMermaid,
  json: saveTree,
};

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
  if (!Object.hasOwn(WRITERS, format)) {
    const known = Object.keys(WRITERS).join(", ");
    throw new InputError(`There is no format named "${format}". Choose from ${known}.`);
  }
  checkExportOptions(format, options);
  return WRITERS[format](shareable(tree), options);
}
