import { InputError } from "../core/input-error.ts";
import { saveTree } from "../tree/file.ts";
import type { Tree } from "../tree/tree.ts";
import { toDot, toMermaid } from "./graph.ts";
import { toJavaScript } from "./javascript.ts";
import { toPython } from "./python.ts";
import { toRules } from "./rules.ts";
import { toSql } from "./sql.ts";

export type TextFormatId = "rules" | "sql" | "js" | "python" | "dot" | "mermaid" | "json";

export interface TextFormat {
  id: TextFormatId;
  label: string;
  /** Without the dot. */
  extension: string;
  mime: string;
  write(tree: Tree): string;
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

/** The tree as rules in plain words, as code that predicts what it does, or as the source of a diagram. */
export function exportTree(tree: Tree, format: TextFormatId): string {
  if ("trees" in tree) throw new InputError("An ensemble has no export. Pass one of its `trees`.");
  const chosen = TEXT_FORMATS.find(({ id }) => id === format);
  if (chosen) return chosen.write(tree);
  const known = TEXT_FORMATS.map(({ id }) => id).join(", ");
  throw new InputError(`There is no format named "${format}". Choose from ${known}.`);
}
