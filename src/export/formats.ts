// Apart from their writers, so that a menu can list the formats before it fetches those.

export type TextFormatId = "rules" | "sql" | "js" | "python" | "dot" | "mermaid" | "json";

export interface TextFormat {
  id: TextFormatId;
  label: string;
  /** Without the dot. */
  extension: string;
  mime: string;
}

/** In display order. */
export const TEXT_FORMATS: readonly TextFormat[] = [
  { id: "rules", label: "Rules", extension: "txt", mime: "text/plain" },
  { id: "sql", label: "SQL", extension: "sql", mime: "application/sql" },
  { id: "js", label: "JavaScript", extension: "mjs", mime: "text/javascript" },
  { id: "python", label: "Python", extension: "py", mime: "text/x-python" },
  { id: "dot", label: "Graphviz DOT", extension: "dot", mime: "text/vnd.graphviz" },
  { id: "mermaid", label: "Mermaid", extension: "mmd", mime: "text/plain" },
  { id: "json", label: "JSON", extension: "json", mime: "application/json" },
];
