import { quoted } from "../table/wording.ts";
import { countsOf } from "../tree/counts.ts";
import { formatCount, formatNumber, formatRate } from "../tree/format.ts";
import { classToCatch, rateOf, unequalWeights } from "../tree/rates.ts";
import type { Tree } from "../tree/tree.ts";
import { MISSING_MARK_MEANING } from "./diagram/MissingMark.tsx";
import { colorOfClass, valueShare } from "./node-color.ts";
import { classColors, valueColor } from "./palette.ts";
import { NOTE_FONT } from "./text/measure.ts";
import { fitText, isolate } from "./text/wrap.ts";

/** A standard deviation apart. */
const STEPS = ["low", "average", "high"];
/** For a class's name inside a note, in pixels. */
const WIDEST_NAME = 120;

/** Follows a leaf's share where it predicts other than its commonest class. */
export const OUTWEIGHS_MARK = "*";

export interface LegendEntry {
  /** Tells entries apart, since a class may be called anything. */
  key: number | string;
  label: string;
  /** Absent from the entry that counts the classes left out. */
  color?: string;
  /** Drawn in place of a swatch. */
  mark?: "missing" | "shades" | "mirror";
  /** The colour of a mirror's lower half. */
  below?: string;
}

export const MISSING_NOTE: LegendEntry = { key: "missing", label: MISSING_MARK_MEANING, mark: "missing" };

/**
 * What the colours mean: the commonest `limit` classes in their own order, or three steps of the target.
 * A positive class is never left out.
 */
export function legendEntries(tree: Tree, limit: number): LegendEntry[] {
  const [{ prediction, deviation = 0 }] = tree.nodes;
  if (tree.task === "regression") {
    return (deviation > 0 ? [-1, 0, 1] : [0]).map((key) => {
      const value = Number(prediction) + key * deviation;
      return {
        key,
        label: `${STEPS[key + 1]} (${formatNumber(value, 3)})`,
        color: valueColor(valueShare(tree, value)),
      };
    });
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

/** How to read a tree whose classes are not all alike. Most trees need no note. */
export function legendNotes(tree: Tree, hasCharts: boolean): LegendEntry[] {
  const toCatch = classToCatch(tree);
  if (toCatch === undefined) {
    const label = `${OUTWEIGHS_MARK} not the commonest class there, but the costliest to miss`;
    return unequalWeights(tree) ? [{ key: "outweighs", label }] : [];
  }
  const name = isolate(quoted(fitText(toCatch, NOTE_FONT, WIDEST_NAME)));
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
