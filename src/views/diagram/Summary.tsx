import { type ReactElement, use } from "react";
import { formatSpread } from "../../tree/amounts.ts";
import { tallyOf, weightOf } from "../../tree/counts.ts";
import { describeRate } from "../../tree/describe.ts";
import { countOf, formatCount, formatShare } from "../../tree/format.ts";
import { classToCatch, isFlagged, outweighedClass, rateOf } from "../../tree/rates.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { OUTWEIGHS_MARK } from "../legend.ts";
import { nodeColor, valueShare } from "../node-color.ts";
import { classColors } from "../palette.ts";
import { type Font, NOTE_FONT, textWidth } from "../text/measure.ts";
import { firstThatFits, fitText } from "../text/wrap.ts";
import { PADDING } from "./layout.ts";
import type { Item } from "./outline.ts";
import { PaintContext } from "./paint.ts";
import { clamp, rectPath, round } from "./path.ts";
import { Text } from "./Text.tsx";

const BAR = { y: 5, height: 5 };
const barPath = (left: number, width: number): string => rectPath(left, BAR.y, width, BAR.height);
const DOT = 3.5;
const FLAG_FONT: Font = { ...NOTE_FONT, weight: 600 };
const FLAG = { text: "Flagged", height: 14, padding: 6 };

interface SummaryProps {
  tree: Tree;
  item: Item;
  width: number;
}

/** What a box without a chart says under its heading: its mix of rows, its purity if a leaf, and its size. */
export function Summary({ tree, item, width }: SummaryProps): ReactElement {
  const paint = use(PaintContext);
  const toCatch = classToCatch(tree);
  if (toCatch !== undefined) return <RateSummary tree={tree} item={item} width={width} label={toCatch} />;
  const { kind, content, leaves } = item;
  const purity = kind === "leaf" ? purityOf(tree, content) : "";
  const hasClasses = tree.task === "classification";
  const purityWidth = purity ? textWidth(hasClasses ? "100%" : purity, NOTE_FONT) + 4 : 0;
  const barWidth = width - purityWidth;
  const hasBar = barWidth >= 12;
  const size = kind === "folded" ? countOf(leaves, "leaf", "leaves") : countOf(content.rows, "row");
  const fits = textWidth(size, NOTE_FONT) <= width + 6;
  const Bar = hasClasses ? ClassBar : ValueBar;
  return (
    <>
      {hasBar && <path d={barPath(0, barWidth)} fill={paint["line-strong"]} fillOpacity={0.35} />}
      {hasBar && <Bar tree={tree} item={item} width={barWidth} />}
      {purity && (
        <Text x={width} y={1} anchor="end" tone="ink">
          {fitText(purity, NOTE_FONT, width)}
        </Text>
      )}
      <Text x={width / 2} y={14}>
        {fits ? size : formatCount(kind === "folded" ? leaves : content.rows)}
      </Text>
    </>
  );
}

function purityOf(tree: Tree, node: TreeNode): string {
  const { rows, deviation = 0, linear, prediction } = node;
  if (rows === 0 || linear) return "";
  if (tree.task === "regression") return `±${formatSpread(tree, deviation, 2)}`;
  const mark = outweighedClass(tree, node) === undefined ? "" : OUTWEIGHS_MARK;
  return formatShare(rateOf(tree, node, String(prediction))) + mark;
}

/** The classes' shares, largest first. Those too thin to see leave the track showing. */
function ClassBar({ tree, item: { content }, width }: SummaryProps): ReactElement[] {
  const colorOf = classColors(tree);
  const parts = tallyOf(tree, content)
    .map(([label, count]) => ({ label, width: (width * count) / weightOf(content) }))
    .filter((part) => part.width >= 0.3)
    .sort((a, b) => b.width - a.width);
  let right = 0;
  return parts.map((part) => {
    right += part.width;
    return <path key={part.label} d={barPath(right - part.width, part.width)} fill={colorOf(part.label)} />;
  });
}

/** The mean, and a standard deviation either side of it, along the target's range. */
function ValueBar({ tree, item: { kind, content }, width }: SummaryProps): ReactElement | null {
  if (kind === "others" || content.rows === 0) return null;
  const [mean, deviation] = [Number(content.prediction), content.deviation ?? 0];
  const [low, middle, high] = [-1, 0, 1].map((side) => width * valueShare(tree, mean + side * deviation));
  const color = nodeColor(tree, content);
  return (
    <>
      <path d={barPath(low, high - low)} fill={color} fillOpacity={0.45} />
      <circle cx={round(clamp(middle, DOT, width - DOT))} cy={BAR.y + BAR.height / 2} r={DOT} fill={color} />
    </>
  );
}

/**
 * Where there is a class to catch. A leaf, whose heading is its rate, says what the tree does
 * there; any other box gives its rate. All is in ink, since muted text would be lost on a strong shade.
 */
function RateSummary({ tree, item, label, width }: SummaryProps & { label: string }): ReactElement {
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
