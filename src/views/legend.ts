import { extent } from "d3-array";
import { quoted } from "../table/wording.ts";
import { formatAmount } from "../tree/amounts.ts";
import { countsOf } from "../tree/counts.ts";
import { formatCount, formatRate } from "../tree/format.ts";
import { classToCatch, rateOf, unequalCosts } from "../tree/rates.ts";
import type { Tree } from "../tree/tree.ts";
import { colorOfClass, valueShare } from "./node-color.ts";
import { classColors, valueColor } from "./palette.ts";
import { NOTE_FONT } from "./text/measure.ts";
import { fitText } from "./text/wrap.ts";

const STEPS = ["low", "middle", "high"];
/** For a name inside a note, in pixels. */
const WIDEST_NAME = 120;

/** Follows a leaf's share where it predicts other than its commonest class. */
export const OUTWEIGHS_MARK = "*";

export interface LegendEntry {
  /** Tells entries apart, since a class may be called anything: a number for a colour, and a word for a note. */
  key: number | string;
  label: string;
  /** Absent from the entry that counts the classes left out. */
  color?: string;
  /** Drawn in place of a swatch. */
  mark?: "missing" | "shades" | "mirror";
  /** The colour of a mirror's lower half. */
  below?: string;
}

/**
 * What the colours mean: the commonest `limit` classes in their own order, or three steps of the target.
 * A positive class is never left out.
 */
export function legendEntries(tree: Tree, limit: number): LegendEntry[] {
  if (tree.task === "regression") {
    const [{ prediction, deviation = 0 }] = tree.nodes;
    const mean = Number(prediction);
    const [least = mean, most = mean] = extent(tree.nodes, (node) => Number(node.prediction));
    // A skewed target has no value a deviation below its mean, so the key stays among the tree's own answers.
    const values = [Math.max(mean - deviation, least), mean, Math.min(mean + deviation, most)];
    const steps = values.map((value, step) => ({
      key: step - 1,
      label: `${STEPS[step]} (${formatAmount(tree, value)})`,
      color: valueColor(valueShare(tree, value)),
    }));
    return values[0] < values[2] ? steps : [steps[1]];
  }
  const colorOf = classColors(tree);
  const entries = tree.classes.map((label, key) => ({ key, label, color: colorOf(key) }));
  if (entries.length <= limit + 1) return entries;
  const counts = countsOf(tree, tree.nodes[0]);
  const claim = (key: number): number => (tree.classes[key] === tree.positive ? Infinity : counts[key]);
  const shown = entries.toSorted((a, b) => claim(b.key) - claim(a.key)).slice(0, limit);
  const rest = { key: -1, label: `${formatCount(entries.length - limit)} more` };
  return [...shown.sort((a, b) => a.key - b.key), rest];
}

/** How to read a tree whose classes or rows are not all alike, or that marks missing values. Most need no note. */
export function legendNotes(tree: Tree, hasCharts: boolean, marksMissing = false): LegendEntry[] {
  const notes = classNotes(tree, hasCharts);
  if (tree.weight !== undefined)
    notes.push({ key: "weight", label: `weighted by ${shortName(tree.weight)}` });
  if (tree.logTarget) notes.push({ key: "log", label: "geometric means" });
  if (marksMissing) notes.push({ key: "missing", label: "missing values go this way", mark: "missing" });
  return notes;
}

const shortName = (name: string): string => quoted(fitText(name, NOTE_FONT, WIDEST_NAME));

function classNotes(tree: Tree, hasCharts: boolean): LegendEntry[] {
  const toCatch = classToCatch(tree);
  if (toCatch === undefined) {
    const label = `${OUTWEIGHS_MARK} not the commonest class there, but the costliest to miss`;
    return unequalCosts(tree) ? [{ key: "outweighs", label }] : [];
  }
  const name = shortName(toCatch);
  const color = colorOfClass(tree, toCatch);
  const overall = formatRate(rateOf(tree, tree.nodes[0], toCatch));
  const below = classColors(tree)(tree.classes.findIndex((label) => label !== toCatch));
  const notes: LegendEntry[] = [
    { key: "shades", mark: "shades", color, label: `rate of ${name} (${overall} overall)` },
    {
      key: "flag",
      label: `Flagged: predicts ${name}${tree.classes.length > 2 ? "; → predicts another class" : ""}`,
    },
  ];
  const mirror = `${name} up, the rest down, each on its own scale`;
  return hasCharts ? [...notes, { key: "mirror", mark: "mirror", color, below, label: mirror }] : notes;
}
