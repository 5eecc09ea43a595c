import { memo, type ReactElement, use } from "react";
import type { TreeEvidence } from "../../study/summaries/evidence.ts";
import type { Tree } from "../../tree/tree.ts";
import { SplitChart } from "../evidence/SplitChart.tsx";
import { nodeColor } from "../node-color.ts";
import { TITLE_FONT } from "../text/measure.ts";
import { AXIS_HEIGHT, type Box, hasChart, PADDING } from "./layout.ts";
import { PaintContext } from "./paint.ts";
import { round, translate } from "./path.ts";
import { Summary } from "./Summary.tsx";
import { Text } from "./Text.tsx";
import { sentenceOf } from "./wording.ts";

const RADIUS = 7;

interface BoxViewProps {
  tree: Tree;
  evidence?: TreeEvidence;
  box: Box;
}

/** A split with its chart, a leaf in its class's colour, or a pile that stands for what is folded. */
export const BoxView = memo(function BoxView({ tree, evidence, box }: BoxViewProps): ReactElement {
  const paint = use(PaintContext);
  const { kind, node, content, height, title } = box;
  const width = round(box.width);
  const inner = width - 2 * PADDING.x;
  const bodyTop = PADDING.y + title.length * TITLE_FONT.lineHeight;
  const color = kind === "leaf" ? nodeColor(tree, content) : undefined;
  const isPile = kind === "folded" || kind === "others";
  const frame = { width, height, rx: RADIUS };
  return (
    <g transform={translate(box.x - width / 2, box.y)}>
      <title>{sentenceOf(tree, box, box.parent?.content.split)}</title>
      {isPile && (
        <rect {...frame} x={5} y={4} width={round(width - 10)} fill={paint.wash} stroke={paint.line} />
      )}
      <rect
        {...frame}
        className="copse-frame"
        fill={color ?? (isPile ? paint.wash : paint.surface)}
        fillOpacity={color && 0.14}
        stroke={color ?? paint.line}
        strokeOpacity={color && 0.5}
      />
      <Text x={width / 2} y={PADDING.y} font={TITLE_FONT} tone={isPile ? "muted" : "ink"}>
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
