import {
  describeAction,
  describeBranches,
  describePrediction,
  describeRows,
  describeSubject,
  describeSupport,
  describeWeighting,
  markedBranch,
} from "../tree/describe.ts";
import { formatCount } from "../tree/format.ts";
import type { Tree } from "../tree/tree.ts";
import { readable } from "./quote.ts";

/** A longer list of levels or terms would make one box wider than the rest of the picture. */
const MOST_LISTED = 8;

interface Graph {
  boxes: { id: string; lines: string[]; isLeaf: boolean }[];
  arrows: { from: string; to: string; label: string }[];
}

/** Source for Graphviz. */
export function toDot(tree: Tree): string {
  const { boxes, arrows } = graphOf(tree);
  const plain = (line: string): string =>
    line
      .replace(/["\\]/g, "\\$&")
      .replaceAll("&", "&amp;")
      .replace(/[\u2068\u2069]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const label = (lines: string[]): string => `label="${lines.map(plain).join("\\n")}"`;
  return `${[
    "digraph tree {",
    "  ordering=out;",
    '  node [shape=box, fontname="Helvetica"];',
    '  edge [fontname="Helvetica"];',
    ...boxes.map(({ id, lines, isLeaf }) => `  ${id} [${label(lines)}${isLeaf ? ", style=rounded" : ""}];`),
    ...arrows.map((arrow) => `  ${arrow.from} -> ${arrow.to} [${label([arrow.label])}];`),
    "}",
  ].join("\n")}\n`;
}

/** What Mermaid would read as its own syntax, HTML or Markdown. It sees `direction LR` even between quotes. */
const MERMAID_SYNTAX =
  /["#$&*:;<>[\\\]_`{|}~\u2068\u2069]|%(?=%)|^[-+]|(?<=^\d+)[.)](?= |$)|(?<=direction)\s/g;
/** It finds formulas and icons even behind entities, so an invisible joiner breaks up their `$$` and `:fa-`. */
const MERMAID_MARKERS = /\$(?=\$)|:(?=fa-)/g;

const MERMAID_LIMIT = 50_000;

/** A Mermaid flowchart. */
export function toMermaid(tree: Tree, { onWarning }: { onWarning?: (warning: string) => void } = {}): string {
  const { boxes, arrows } = graphOf(tree);
  const plain = (line: string): string =>
    line.replace(MERMAID_MARKERS, "$&\u2060").replace(MERMAID_SYNTAX, (mark) => `#${mark.charCodeAt(0)};`);
  const label = (lines: string[]): string => `"${lines.map(plain).join("<br>")}"`;
  const source = `${[
    "flowchart TD",
    ...boxes.map(({ id, lines, isLeaf }) => `  ${id}${isLeaf ? `(${label(lines)})` : `[${label(lines)}]`}`),
    ...arrows.map((arrow) => `  ${arrow.from} -->|${label([arrow.label])}| ${arrow.to}`),
  ].join("\n")}\n`;
  if (source.length <= MERMAID_LIMIT) return source;
  const warning =
    `Mermaid draws up to ${formatCount(MERMAID_LIMIT)} characters, and this tree takes ${formatCount(source.length)}. ` +
    "Raise its maxTextSize, or export DOT or SVG.";
  onWarning?.(warning);
  return `${source}%% ${warning}\n`;
}

function graphOf(tree: Tree): Graph {
  const graph: Graph = { boxes: [], arrows: [] };
  for (const [index, node] of tree.nodes.entries()) {
    const { split, children } = node;
    const id = `n${index}`;
    const lines = split
      ? [describeSubject(tree, split, MOST_LISTED), describeRows(tree, node)]
      : [
          describeAction(tree, node) ?? describePrediction(tree, node, MOST_LISTED),
          describeSupport(tree, node),
        ];
    const weighting = index === 0 && describeWeighting(tree);
    if (weighting) lines.push(weighting);
    graph.boxes.push({ id, lines: lines.map(readable), isLeaf: !split });
    if (!split || !children) continue;
    for (const [branch, text] of describeBranches(tree, split, MOST_LISTED).entries()) {
      const label = branch === markedBranch(tree, split) && text !== "missing" ? `${text} or missing` : text;
      graph.arrows.push({ from: id, to: `n${children[branch]}`, label: readable(label) });
    }
  }
  return graph;
}
