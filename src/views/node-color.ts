import { rateOf } from "../tree/rates.ts";
import type { Tree, TreeNode } from "../tree/tree.ts";
import { classColors, valueColor } from "./palette.ts";

/** How many of the target's standard deviations lie between its mean and each end of the colour ramp. */
const REACH = 1.5;

/** The opacity of a node that holds only the class to catch. Ink still reads on it, in both themes. */
export const STRONGEST_SHADE = 0.52;
/** How many times the overall odds make half of that. */
const HALF_SHADE_ODDS = 2;

/** The values at the ends of a regression tree's colours. Trees grown on the same rows share them. */
export function valueRange({ nodes: [root] }: Tree): [number, number] {
  const mean = Number(root.prediction);
  const reach = REACH * (root.deviation ?? 0);
  return [mean - reach, mean + reach];
}

/** Where a value lies in a range, from 0 to 1. */
export function valueShare(tree: Tree, value: number): number {
  const [low, high] = valueRange(tree);
  const share = (value - low) / (high - low);
  return Number.isNaN(share) ? 0.5 : Math.min(Math.max(share, 0), 1);
}

export function nodeColor(tree: Tree, { prediction }: TreeNode): string {
  return typeof prediction === "number"
    ? valueColor(valueShare(tree, prediction))
    : colorOfClass(tree, prediction);
}

export function colorOfClass(tree: Tree, label: string): string {
  return classColors(tree)(tree.classes.indexOf(label));
}

/**
 * The opacity of a class's colour on a node. It follows the node's odds against the overall odds, so 15% is strong
 * where 2% is usual and faint where 50% is, and trees grown on the same rows share one scale.
 */
export function rateShade(tree: Tree, node: TreeNode, label: string): number {
  const [rate, overall] = [node, tree.nodes[0]].map((rows) => rateOf(tree, rows, label));
  const [here, half] = [rate * (1 - overall), HALF_SHADE_ODDS * overall * (1 - rate)];
  return STRONGEST_SHADE * (here + half > 0 ? here / (here + half) : rate);
}

/** Shades beyond this many would not be told apart, and each costs a chart one more path. */
const SHADES = 24;

/** Colours a class's index, or a number, as the tree's own leaves are. */
export function colorsOf(tree: Tree): (value: number) => string {
  if (tree.task === "classification") return classColors(tree);
  return (value) => valueColor(Math.round(SHADES * valueShare(tree, value)) / SHADES);
}
