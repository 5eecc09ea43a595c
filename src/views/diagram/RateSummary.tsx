import { type ReactElement, use } from "react";
import { describeRate } from "../../tree/describe.ts";
import { countOf, formatCount } from "../../tree/format.ts";
import { isFlagged } from "../../tree/rates.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Font, NOTE_FONT, textWidth } from "../text/measure.ts";
import { firstThatFits, fitText } from "../text/wrap.ts";
import { PADDING } from "./layout.ts";
import type { Item } from "./outline.ts";
import { PaintContext } from "./paint.ts";
import { round } from "./path.ts";
import { Text } from "./Text.tsx";

const FLAG_FONT: Font = { ...NOTE_FONT, weight: 600 };
const FLAG = { text: "Flagged", height: 14, padding: 6 };

interface RateSummaryProps {
  tree: Tree;
  item: Item;
  /** The class to catch. */
  label: string;
  width: number;
}

/**
 * In place of `Summary` where there is a class to catch. A leaf, whose heading is its rate, says what the tree does
 * there; any other box gives its rate. All is in ink, since muted text would be lost on a strong shade.
 */
export function RateSummary({ tree, item, label, width }: RateSummaryProps): ReactElement {
  const { kind, content } = item;
  const room = width + PADDING.x + 3;
  const middle = width / 2;
  const passed = tree.classes.length === 2 ? ["Not flagged", "No flag"] : [`→ ${content.prediction}`];
  return (
    <>
      {kind === "leaf" && isFlagged(tree, content) ? (
        <Flag x={middle} room={room} />
      ) : (
        <Text x={middle} y={0} tone="ink">
          {kind === "leaf"
            ? firstThatFits(passed, NOTE_FONT, room)
            : fitText(describeRate(tree, content, label), NOTE_FONT, room)}
        </Text>
      )}
      <Text x={middle} y={14} tone="ink">
        {firstThatFits(sizesOf(item), NOTE_FONT, room)}
      </Text>
    </>
  );
}

/** Ever shorter ways to give a box's size. A collapsed branch also says how many of its leaves are flagged. */
function sizesOf({ kind, content: { rows }, leaves, flagged }: Item): string[] {
  if (kind === "leaf" || kind === "split") return [countOf(rows, "row"), formatCount(rows)];
  const [some, all] = [flagged, leaves].map(formatCount);
  return [
    `${all} leaves, ${some} flagged`,
    `${some} of ${all} flagged`,
    `flags ${some} of ${all}`,
    `flags ${some}`,
  ];
}

/** In ink, which stands out on any shade and needs no colour vision. */
function Flag({ x, room }: { x: number; room: number }): ReactElement {
  const paint = use(PaintContext);
  const width = Math.min(textWidth(FLAG.text, FLAG_FONT) + 2 * FLAG.padding, room);
  return (
    <>
      <rect
        x={round(x - width / 2)}
        width={round(width)}
        height={FLAG.height}
        rx={FLAG.height / 2}
        fill={paint.ink}
      />
      <Text x={x} y={0} font={FLAG_FONT} tone="surface">
        {FLAG.text}
      </Text>
    </>
  );
}
