import { greatest } from "d3-array";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { lineageOf } from "../../tree/shape.ts";
import { arrange, unfoldToFit } from "../diagram/arrange.ts";
import { toggledAt } from "../diagram/folds.ts";
import { type Box, type Layout, layOut, ROOMY } from "../diagram/layout.ts";
import { type Outline, type Unfolding, unfoldAlso } from "../diagram/outline.ts";
import type { Size } from "../use-size.ts";
import { BORDER } from "./camera.ts";

const LEVEL_HEIGHT = 139;
const LEAF_HEIGHT = 56;
const NARROWEST_UNIT = 104;
/** The scale at which a leaf is still read with ease. */
export const SMALLEST_START = 0.72;
/** A tree this small opens whole even if that takes some panning. */
const ALWAYS_SHOWN = { span: 4.1, depth: 3 };

/** A tree, how it is folded, and where that puts everything. */
export interface Folded {
  outline: Outline;
  evidence?: TreeEvidence;
  /** A leaf's width, which stays the same however the tree is refolded. */
  unit: number;
  unfolding: Unfolding;
  layout: Layout;
}

export function refold(tree: Omit<Folded, "unfolding" | "layout">, unfolding: Unfolding): Folded {
  const { outline, evidence, unit } = tree;
  const layout = layOut(outline.tree, arrange(outline, unfolding), { ...ROOMY, unit }, evidence);
  return { outline, evidence, unit, unfolding, layout };
}

/**
 * As much as can be read at once in a view of this size, and the box to start on. That is the last node of `open`, if
 * there is one. Otherwise it is a leaf, so that a view never opens on nothing but folds.
 */
export function firstFolding(
  outline: Outline,
  evidence: TreeEvidence | undefined,
  size: Size,
  open: readonly number[],
): [Folded, Box] {
  const kept = open.length > 0 ? open : lineageOf(outline.tree, nearestLeaf(outline));
  const foldedAt = (scale: number): Folded => {
    const room = size.width / scale - 2 * BORDER;
    const limits = {
      span: Math.max(room / NARROWEST_UNIT, ALWAYS_SHOWN.span),
      depth: Math.max(
        Math.floor((size.height / scale - 2 * BORDER - LEAF_HEIGHT) / LEVEL_HEIGHT),
        ALWAYS_SHOWN.depth,
      ),
    };
    const unfolding = unfoldAlso(outline, unfoldToFit(outline, limits, kept), kept);
    const unit = (size.width - 2 * BORDER) / arrange(outline, unfolding).span;
    return refold(
      { outline, evidence, unit: Math.min(Math.max(unit, NARROWEST_UNIT), ROOMY.unit) },
      unfolding,
    );
  };
  // A tree is worth shrinking a little only if all of it then shows.
  const shrunk = foldedAt(SMALLEST_START);
  const folded = shrunk.layout.boxes.some(({ kind }) => kind === "folded" || kind === "others")
    ? foldedAt(1)
    : shrunk;
  const { boxes } = folded.layout;
  return [folded, boxes.findLast(({ node }) => kept.includes(node)) ?? boxes[0]];
}

/** Of the leaves that are nearest the root, the one with the most rows. */
function nearestLeaf({ nodes }: Outline): number {
  for (let level = [0]; ; level = level.flatMap((node) => nodes[node].children ?? [])) {
    const leaf = greatest(
      level.filter((node) => !nodes[node].children),
      (node) => nodes[node].rows,
    );
    if (leaf !== undefined) return leaf;
  }
}

export function toggled(folded: Folded, box: Box): Folded {
  return refold(folded, toggledAt(folded.outline, folded.unfolding, box));
}

/** The depth to which every split is open, if none is open below it. */
export function levelsShown({ boxes }: Layout): number | undefined {
  const deepest = boxes.reduce((most, { depth }) => Math.max(most, depth), 0);
  const isEven = boxes.every(
    ({ kind, depth }) => kind !== "others" && (kind !== "folded" || depth === deepest),
  );
  return isEven && deepest > 0 ? deepest : undefined;
}
