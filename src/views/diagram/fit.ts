import { max } from "d3-array";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { TITLE_FONT, textWidth } from "../text/measure.ts";
import { arrange, unfoldToFit } from "./arrange.ts";
import { type Layout, layOut, type Metrics, PADDING } from "./layout.ts";
import type { Outline, Unfolding } from "./outline.ts";
import { clamp } from "./path.ts";

const CARD: Metrics = {
  unit: 124,
  spacing: 6,
  chartHeight: 33,
  drop: 24,
  widestEdge: 11,
  splitLines: 1,
  leafLines: 2,
  labelLines: 2,
  partialListLines: 1,
};

/** For when long labels would make a card too tall. */
const TIGHTER: Partial<Metrics>[] = [
  { chartHeight: 30, drop: 21 },
  { chartHeight: 26, drop: 18 },
  { chartHeight: 22, drop: 16, leafLines: 1 },
];

/** A leaf narrower than this has no room for its count of rows. */
const NARROWEST_UNIT = 78;
/** For a tree that the reader has unfolded past its container. */
const SCROLLING_UNIT = 98;
/** In a narrower container, such as one that is still sliding open, the boxes would have no width left. */
const NARROWEST_DRAWING = 220;
/** Where there is room, leaves grow up to this to fit their classes' names. */
const WIDEST_UNIT = 240;
/** A full tree of depth 2 is never folded, however narrow the screen. */
const SMALLEST_SPAN = 4.1;
const MOST_LEVELS = 4;
/** Keeps two rows of depth-2 cards on a screen 900 pixels high. */
const HEIGHT = { leaves: 64, eachLevel: 109 };

/**
 * Lays a tree out in `width` pixels. What does not fit is folded, never shrunk; `path` is folded last.
 * Given an `unfolding`, the drawing is as wide as that needs.
 */
export function fitToWidth(
  outline: Outline,
  width: number,
  evidence?: TreeEvidence,
  path: readonly number[] = [],
  unfolding?: Unfolding,
): Layout {
  const room = Math.max(width, NARROWEST_DRAWING) + CARD.spacing - 2;
  const limits = {
    span: Math.max(room / NARROWEST_UNIT, SMALLEST_SPAN),
    depth: Math.max(MOST_LEVELS, path.length),
  };
  const arrangement = arrange(outline, unfolding ?? unfoldToFit(outline, limits, path), path);
  const widestName = max(outline.tree.classes, (name) => textWidth(name.slice(0, 100), TITLE_FONT)) ?? 0;
  const wanted = clamp(widestName + 2 * PADDING.x + CARD.spacing + 1, CARD.unit, WIDEST_UNIT);
  const unit = arrangement.span > limits.span ? SCROLLING_UNIT : Math.min(wanted, room / arrangement.span);
  const metrics = { ...CARD, unit };
  const tallest = HEIGHT.leaves + HEIGHT.eachLevel * Math.max(arrangement.root.height, 2);

  let layout = layOut(outline.tree, arrangement, metrics, evidence);
  for (const tighter of TIGHTER) {
    if (layout.height > tallest)
      layout = layOut(outline.tree, arrangement, { ...metrics, ...tighter }, evidence);
  }
  return layout;
}
