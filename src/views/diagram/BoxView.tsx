import { memo, type ReactElement, type ReactNode, type SVGProps, use } from "react";
import { inOrder } from "../../core/direction.ts";
import type { TreeEvidence } from "../../study/inspect/summaries/evidence.ts";
import { classToCatch, isFlagged } from "../../tree/rates.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { SplitChart } from "../evidence/SplitChart.tsx";
import { colorOfClass, nodeColor, rateShade } from "../node-color.ts";
import { TITLE_FONT } from "../text/measure.ts";
import { isCollapsed } from "./folds.ts";
import { AXIS_HEIGHT, type Box, hasChart, PADDING } from "./layout.ts";
import { type Paint, PaintContext } from "./paint.ts";
import { round, translate } from "./path.ts";
import { Summary } from "./Summary.tsx";
import { Text } from "./Text.tsx";
import { sentenceOf } from "./wording.ts";

const RADIUS = 7;

interface BoxViewProps {
  tree: Tree;
  evidence?: TreeEvidence;
  box: Box;
  wrongWay?: string;
}

/** A split with its chart, a leaf in its colour, or a collapsed branch. */
export const BoxView = memo(function BoxView({ tree, evidence, box, wrongWay }: BoxViewProps): ReactElement {
  const paint = use(PaintContext);
  const { node, content, height, title } = box;
  const width = round(box.width);
  const inner = width - 2 * PADDING.x;
  const bodyTop = PADDING.y + title.length * TITLE_FONT.lineHeight;
  const frame = { width, height, rx: RADIUS };
  const isShadedBranch = isCollapsed(box) && classToCatch(tree) !== undefined;
  return (
    <g transform={translate(box.x - width / 2, box.y)}>
      <title>{inOrder(sentenceOf(tree, box, box.parent?.content.split))}</title>
      {isCollapsed(box) && (
        <rect {...frame} x={5} y={4} width={round(width - 10)} fill={paint.wash} stroke={paint.line} />
      )}
      {isShadedBranch && <rect {...frame} fill={paint.surface} />}
      <rect {...frame} className="copse-frame" {...framePaint(tree, box, paint)} />
      <EditMark node={content} x={width} />
      {wrongWay && (
        <g className="copse-wrong-way" transform={translate(8, 0)}>
          <title>{inOrder(wrongWay)}</title>
          <circle r={8} />
          <path d="M0-4v4.5M0 3.5v.1" />
        </g>
      )}
      <Text
        x={width / 2}
        y={PADDING.y}
        font={TITLE_FONT}
        tone={isCollapsed(box) && !isShadedBranch ? "muted" : "ink"}
        isName={content.split !== undefined || classToCatch(tree) === undefined}
      >
        {title}
      </Text>
      <g transform={translate(PADDING.x, bodyTop + 2)}>
        {content.split && hasChart(box, evidence) ? (
          <SplitChart
            tree={tree}
            split={content.split}
            evidence={evidence?.splits[node]}
            targetRange={evidence?.targetRange}
            means={content.children?.map((child) => Number(tree.nodes[child].prediction)) ?? []}
            width={inner}
            height={height - bodyTop - 2 - AXIS_HEIGHT}
          />
        ) : (
          <Summary tree={tree} item={box} width={inner} />
        )}
      </g>
    </g>
  );
});

/** A leaf has its prediction's colour. With a class to catch, all but splits are shaded by its rate. */
function framePaint(tree: Tree, { kind, content }: Box, paint: Paint): SVGProps<SVGRectElement> {
  if (kind === "split") return { fill: paint.surface, stroke: paint.line };
  const toCatch = classToCatch(tree);
  if (toCatch === undefined) {
    if (kind !== "leaf") return { fill: paint.wash, stroke: paint.line };
    const color = nodeColor(tree, content);
    return { fill: color, fillOpacity: 0.14, stroke: color, strokeOpacity: 0.5 };
  }
  const color = colorOfClass(tree, toCatch);
  const stroke = kind === "leaf" && isFlagged(tree, content) ? color : paint["line-strong"];
  return { fill: color, fillOpacity: round(rateShade(tree, content, toCatch)), stroke };
}

const PADLOCK = "M-3-.5h6v4h-6zM-1.75-.5v-1.5a1.75 1.75 0 0 1 3.5 0v1.5";
const PENCIL = "m-3.25 3.25.5-2 4.25-4.25 1.5 1.5-4.25 4.25z";

/** Marks a locked split, or a leaf whose label was set by hand, astride the top edge of a box that is `x` wide. */
function EditMark({ node: { locked, labelled }, x }: { node: TreeNode; x: number }): ReactNode {
  const paint = use(PaintContext);
  return (
    (locked || labelled) && (
      <g transform={translate(x - 8, 0)} fill={paint.surface}>
        <circle r={7} stroke={paint["line-strong"]} />
        <path d={locked ? PADLOCK : PENCIL} stroke={paint.ink} strokeLinejoin="round" />
      </g>
    )
  );
}
