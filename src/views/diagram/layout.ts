import { max } from "d3-array";
import type { HierarchyPointNode } from "d3-hierarchy";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { weightOf } from "../../tree/counts.ts";
import type { Split, Tree } from "../../tree/tree.ts";
import { type Font, NOTE_FONT, TITLE_FONT, textWidth } from "../text/measure.ts";
import { isCut, wrapApart, wrapText } from "../text/wrap.ts";
import { type Arrangement, elbowRoomOf, spanOf } from "./arrange.ts";
import type { Item } from "./outline.ts";
import { edgeLabels, takesMissing, titleOf } from "./wording.ts";

/** The sizes, in pixels and lines, that differ between a card and a large drawing. */
export interface Metrics {
  /** A leaf's width and the space beside it. */
  unit: number;
  spacing: number;
  chartHeight: number;
  /** The height over which an edge curves. */
  drop: number;
  /** The width of an edge that carries every row. */
  widestEdge: number;
  splitLines: number;
  leafLines: number;
  labelLines: number;
  /** For an edge with more categories than `labelLines` can list. */
  partialListLines: number;
}

export const ROOMY: Metrics = {
  unit: 136,
  spacing: 14,
  chartHeight: 46,
  drop: 40,
  widestEdge: 18,
  splitLines: 3,
  leafLines: 4,
  labelLines: 3,
  partialListLines: 2,
};

export const PADDING = { x: 7, y: 5 };
const LEAST_PADDING = 2;
/** Under a chart, for its axis. */
export const AXIS_HEIGHT = 16;
/** Under a heading, for a bar and a line of text. */
const SUMMARY_HEIGHT = 29;
/** Beside an edge's label, for the mark that missing values go this way. */
export const MISSING_MARK_WIDTH = 12;
const SPLIT_WIDTH = { usual: 164, most: 280 };
/** Around the drawing, for outlines and for the shadow under a folded box. */
const MARGIN = { x: 1, y: 1, bottom: 5 };

export interface Box extends Item {
  /** The centre. */
  x: number;
  /** The top. */
  y: number;
  width: number;
  height: number;
  depth: number;
  title: string[];
  parent?: Box;
  children: Box[];
  edge?: Edge;
}

/** The way into a box, from its parent. */
export interface Edge {
  from: [number, number];
  /** Where the curve ends, above the label. */
  to: [number, number];
  width: number;
  label: string[];
  takesMissing: boolean;
}

export interface Layout {
  /** In preorder. */
  boxes: Box[];
  width: number;
  height: number;
}

/** Gives every box and edge its place in pixels, and its text cut to fit. Draws nothing. */
export function layOut(
  tree: Tree,
  { root, span }: Arrangement,
  metrics: Metrics,
  evidence?: TreeEvidence,
): Layout {
  const wrap = rememberingWrap();
  const elbowRoom = elbowRoomOf({ root, span });
  const boxes = new Map<HierarchyPointNode<Item>, Box>();
  const levels: Box[][] = [];
  root.eachBefore((point) => {
    const { data: item, depth } = point;
    const parent = point.parent ? boxes.get(point.parent) : undefined;
    const text = titleOf(tree, item);
    const width = widthOf(item, text, metrics, elbowRoom.get(point) ?? 0);
    const lines = item.kind === "split" ? metrics.splitLines : metrics.leafLines;
    const rivals = (): string[] => (item.content.split ? tree.columns.map(({ name }) => name) : tree.classes);
    const title = wrapApart(text, rivals, (text) =>
      wrap(text, TITLE_FONT, titleRoom(text, width), lines, item.kind !== "split"),
    );
    const body = hasChart(item, evidence) ? metrics.chartHeight + AXIS_HEIGHT + 2 : SUMMARY_HEIGHT + 3;
    const height = PADDING.y + title.length * TITLE_FONT.lineHeight + body;
    const x = MARGIN.x + point.x * metrics.unit - metrics.spacing / 2;
    // Spelt out, because spreading `item` here triples the time to lay out a large tree.
    const { node, kind, content, branches, leaves, flagged } = item;
    const box: Box = {
      node,
      kind,
      content,
      branches,
      leaves,
      flagged,
      x,
      y: 0,
      width,
      height,
      depth,
      title,
      parent,
      children: [],
    };
    if (parent?.content.split)
      box.edge = labelledEdge(tree, parent.content.split, box, metrics, wrap, evidence);
    parent?.children.push(box);
    boxes.set(point, box);
    levels[depth] ??= [];
    levels[depth].push(box);
  });

  let bottom = MARGIN.y;
  for (const [depth, level] of levels.entries()) {
    const top = depth === 0 ? bottom : bottom + metrics.drop + (max(level, labelHeight) ?? 0);
    for (const box of level) box.y = top;
    bottom = top + (max(level, ({ height }) => height) ?? 0);
  }
  for (const box of boxes.values()) placeEdges(box);
  return {
    boxes: [...boxes.values()],
    width: span * metrics.unit - metrics.spacing + 2 * MARGIN.x,
    height: bottom + MARGIN.bottom,
  };
}

/** An oblique split's weights are in the tree itself, so it has a chart even without the data. */
export function hasChart({ kind, node, content }: Item, evidence?: TreeEvidence): boolean {
  return kind === "split" && (content.split?.kind === "oblique" || Boolean(evidence?.splits[node]));
}

export function labelHeight({ edge }: Box): number {
  return (edge?.label.length ?? 0) * NOTE_FONT.lineHeight + 3;
}

/** A split spreads into the free space beside it, as far as its chart and its heading gain by that. */
function widthOf(item: Item, title: string, { unit, spacing }: Metrics, elbowRoom: number): number {
  const own = spanOf(item) * unit - spacing;
  if (item.kind !== "split") return own;
  const wanted = Math.max(Math.ceil(textWidth(title, TITLE_FONT)) + 2 * PADDING.x, SPLIT_WIDTH.usual);
  return Math.max(own, Math.min(wanted, SPLIT_WIDTH.most, own + 2 * elbowRoom * unit));
}

/** A heading spreads into its box's padding sooner than break a word. */
function titleRoom(text: string, width: number): number {
  const usual = width - 2 * PADDING.x;
  if (textWidth(text, TITLE_FONT) <= usual) return usual;
  const widestWord = text
    .split(/ |(?<=_)/, 20)
    .reduce((most, word) => Math.max(most, textWidth(word, TITLE_FONT)), usual);
  return widestWord <= width - 2 * LEAST_PADDING ? widestWord : usual;
}

function labelledEdge(
  tree: Tree,
  split: Split,
  box: Box,
  metrics: Metrics,
  wrap: typeof wrapText,
  evidence?: TreeEvidence,
): Edge {
  const marked = takesMissing(tree, split, box);
  const room = box.width - (marked ? MISSING_MARK_WIDTH : 0);
  const { whole, shorter } = edgeLabels(tree, split, box, evidence?.splits[box.parent?.node ?? 0]);
  const rivals = (): string[] =>
    split.kind === "category" && split.groups[box.branches[0]].length === 1 ? split.groups.flat() : [];
  let label = wrapApart(whole, rivals, (text) => wrap(text, NOTE_FONT, room, metrics.labelLines));
  for (const text of isCut(label) ? shorter() : []) {
    label = wrap(text, NOTE_FONT, room, metrics.partialListLines);
    if (!isCut(label)) break;
  }
  return {
    from: [0, 0],
    to: [0, 0],
    width: Math.max(1.25, (metrics.widestEdge * weightOf(box.content)) / (weightOf(tree.nodes[0]) || 1)),
    label,
    takesMissing: marked,
  };
}

/** A split's edges leave it side by side, like a stream that divides. */
function placeEdges(parent: Box): void {
  const total = parent.children.reduce((sum, { edge }) => sum + (edge?.width ?? 0), 0);
  const squeeze = Math.min(1, parent.width / 2 / total);
  let left = parent.x - (total * squeeze) / 2;
  for (const child of parent.children) {
    if (!child.edge) continue;
    child.edge.from = [left + (child.edge.width * squeeze) / 2, parent.y + parent.height];
    child.edge.to = [child.x, child.y - labelHeight(child)];
    left += child.edge.width * squeeze;
  }
}

/** A large tree repeats a few long names many times, and cutting one between graphemes is slow. */
function rememberingWrap(): typeof wrapText {
  const known = new Map<string, string[]>();
  return (text: string, font: Font, width: number, maxLines: number, wholeWords?: boolean) => {
    if (textWidth(text, font) <= width) return wrapText(text, font, width, maxLines);
    const key = `${font.size} ${width} ${maxLines} ${wholeWords} ${text}`;
    const lines = known.get(key) ?? wrapText(text, font, width, maxLines, wholeWords);
    known.set(key, lines);
    return lines;
  };
}
