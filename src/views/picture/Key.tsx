import { Fragment, type ReactElement } from "react";
import type { Tree } from "../../tree/tree.ts";
import type { Layout } from "../diagram/layout.ts";
import { Text } from "../diagram/Text.tsx";
import { LegendMark } from "../LegendMark.tsx";
import { type LegendEntry, legendEntries, legendNotes, MISSING_NOTE } from "../legend.ts";
import { NOTE_FONT, textWidth } from "../text/measure.ts";
import { wrapText } from "../text/wrap.ts";

const MOST_CLASSES = 30;
const MARK_WIDTH = 14;
const SPACE = { x: 14, y: 4 };

interface PlacedEntry {
  entry: LegendEntry;
  lines: string[];
  x: number;
  y: number;
}

/** Sets the legend's entries in rows, like words. Each is given in full, since a leaf's name may be cut. */
export function flowKey(
  tree: Tree,
  layout: Layout,
  width: number,
  hasCharts: boolean,
): { entries: PlacedEntry[]; height: number } {
  const marksMissing = layout.boxes.some(({ edge }) => edge?.takesMissing);
  const notes = [...legendNotes(tree, hasCharts), ...(marksMissing ? [MISSING_NOTE] : [])];
  let [x, y, height] = [0, 0, 0];
  const entries = [...legendEntries(tree, MOST_CLASSES), ...notes].map((entry) => {
    const lines = wrapText(entry.label, NOTE_FONT, width - MARK_WIDTH, 3);
    const entryWidth = MARK_WIDTH + Math.max(...lines.map((line) => textWidth(line, NOTE_FONT)));
    if (x > 0 && x + entryWidth > width) [x, y] = [0, height + SPACE.y];
    const placed = { entry, lines, x, y };
    x += entryWidth + SPACE.x;
    height = Math.max(height, y + lines.length * NOTE_FONT.lineHeight);
    return placed;
  });
  return { entries, height };
}

export function Key({ entries }: { entries: PlacedEntry[] }): ReactElement[] {
  return entries.map(({ entry, lines, x, y }) => (
    <Fragment key={entry.key}>
      <LegendMark entry={entry} x={x} y={y + 1} />
      <Text x={x + MARK_WIDTH} y={y} anchor="start">
        {lines}
      </Text>
    </Fragment>
  ));
}
