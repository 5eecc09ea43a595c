import type { ReactElement } from "react";
import type { ReportFacts } from "../../study/inspect/report.ts";
import { formatCount } from "../../tree/format.ts";
import { lineageOf } from "../../tree/shape.ts";
import { arrange, unfoldToFit } from "../diagram/arrange.ts";
import { BoxView } from "../diagram/BoxView.tsx";
import { EdgeView } from "../diagram/EdgeView.tsx";
import { layOut, type Metrics, ROOMY } from "../diagram/layout.ts";
import { outlineOf } from "../diagram/outline.ts";
import { Text } from "../diagram/Text.tsx";
import { TreeLegend } from "../TreeLegend.tsx";

/** A full tree of depth 3 is never folded. */
const SPAN = 8.5;
const DEPTH = 4;
const PAGE_WIDTH = 680;
/** A leaf keeps room for a name, even where the whole drawing must then shrink to the page. */
const UNIT = { least: 100, most: 170 };
const METRICS: Metrics = {
  ...ROOMY,
  spacing: 6,
  chartHeight: 33,
  drop: 22,
  widestEdge: 11,
  splitLines: 2,
  leafLines: 3,
  labelLines: 2,
};
/** Under a leaf, for its number. */
const NUMBER = { top: 5, height: 14 };

/** The tree, folded to the page's width, with each leaf's number under it. The leaves that are `told` of are folded last. */
export function Drawing({ tree, evidence, told }: ReportFacts & { told: number[] }): ReactElement {
  const outline = outlineOf(tree);
  const leaves = [...tree.nodes.keys()].filter((node) => !tree.nodes[node].split);
  const kept = told.flatMap((number) => lineageOf(tree, leaves[number - 1]));
  const arrangement = arrange(outline, unfoldToFit(outline, { span: SPAN, depth: DEPTH }, kept));
  const unit = Math.min(Math.max(PAGE_WIDTH / arrangement.span, UNIT.least), UNIT.most);
  const { boxes, width, height: bare } = layOut(tree, arrangement, { ...METRICS, unit }, evidence);
  const height = bare + NUMBER.height;
  let passed = 0;
  const firstLeaves = tree.nodes.map(({ split }) => (split ? passed + 1 : ++passed));
  const folded = passed - boxes.filter(({ kind }) => kind === "leaf").length;
  return (
    <>
      <svg
        className="drawing"
        width={width}
        height={height}
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="The tree. The table of leaves gives its rules."
      >
        {boxes.map(({ node, edge }) => edge && <EdgeView key={node} edge={edge} />)}
        {boxes.map((box) => (
          <BoxView key={box.node} tree={tree} evidence={evidence} box={box} />
        ))}
        {boxes
          .filter(({ kind }) => kind === "leaf" || kind === "folded")
          .map(({ node, x, y, height, leaves }) => (
            <Text key={node} x={x} y={y + height + NUMBER.top}>
              {leaves === 1
                ? `Leaf ${firstLeaves[node]}`
                : `Leaves ${firstLeaves[node]}–${firstLeaves[node] + leaves - 1}`}
            </Text>
          ))}
      </svg>
      <TreeLegend tree={tree} hasCharts={evidence !== undefined} />
      <p className="note">
        The drawing counts the training rows.
        {folded > 0 &&
          ` To fit the page, ${folded === passed ? "all" : formatCount(folded)} of the ${formatCount(passed)} leaves are collapsed.`}
      </p>
    </>
  );
}
